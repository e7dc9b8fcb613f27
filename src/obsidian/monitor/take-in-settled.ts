import type { App } from 'obsidian';
import { perform } from '../../core/app/perform';
import { isMarkdown } from '../../core/base/paths';
import type { RecordSet } from '../../core/records/load-records';
import { takeInDrops } from '../../core/review/decisions/operations';
import type { Context } from '../../core/vault/context';

const SETTLE_MS = 2000;

/**
 * Takes in dropped files as records. JSON that parses is whole, but Markdown parses at every stage of being written,
 * and each stage would become a record. So Markdown waits until it has stopped changing, and any file until it is no
 * longer the open one.
 */
export async function takeInSettled(
  { vault, workspace }: App,
  context: Context,
  { records }: RecordSet,
): Promise<{ areSomeUnsettled: boolean }> {
  const drops = context.control.problem
    ? []
    : records.filter((record) => record.drop).map(({ path }) => path);
  const closed = drops.filter((path) => path !== workspace.getActiveFile()?.path);
  const ageOf = (path: string) => Math.abs(Date.now() - (vault.getFileByPath(path)?.stat.mtime ?? 0));
  const paths = closed.filter((path) => !isMarkdown(path) || ageOf(path) >= SETTLE_MS);
  if (paths.length > 0) await perform(context, takeInDrops, { paths });
  return { areSomeUnsettled: paths.length < closed.length };
}
