import type { Context } from '../../vault/context';
import { appendLog, type LogEntryInput } from './append-log';
import { RECEIPT } from './hidden-actions';

/** With so many files in each of its lists, a receipt stays well under the 5 MB at which Obsidian Sync stops. */
const MOST_FILES = 10_000;

/** The hashes that one file had in turn. `-` stands for no file, and `*` for any content. */
export interface Versions {
  readonly path: string;
  readonly hashes: readonly string[];
}

interface Receipt extends Partial<
  Pick<LogEntryInput, 'mode' | 'undoes' | 'group' | 'session' | 'run' | 'summary' | 'says'>
> {
  readonly versions?: readonly Versions[];
  readonly reviewed?: readonly Versions[];
}

/** The entry for an edit of the product's own note that is no event. Without its hashes, the history would take it for someone's. */
export const BOOKKEEPING = { action: RECEIPT, summary: '' } as const;

export async function appendReceipt(context: Context, { versions = [], reviewed = [], ...rest }: Receipt) {
  if (versions.length + reviewed.length === 0) return;
  await appendLog(context, {
    action: RECEIPT,
    summary: '',
    ...rest,
    versions: formatVersions(versions),
    reviewed: formatVersions(reviewed),
  });
}

/** Says that the product is about to remove these files of its own, so that no device takes that for damage. */
export function announceRemoval(context: Context, paths: readonly string[]): Promise<void> {
  return appendReceipt(context, { versions: paths.map((path) => ({ path, hashes: ['*', '-'] })) });
}

export function formatVersions(list: readonly Versions[]): string[] {
  return list.slice(0, MOST_FILES).map(({ path, hashes }) => `${hashes.map(shortHash).join(',')} ${path}`);
}

export function readVersions(fields: readonly string[] = []): Versions[] {
  return fields.map((field) => {
    const space = field.indexOf(' ');
    return { path: field.slice(space + 1), hashes: field.slice(0, space).split(',') };
  });
}

/** Eight digits tell the versions of one file apart. A file that is known only by its size has no hash to give. */
export function shortHash(hash: string): string {
  return hash.startsWith('size:') ? '*' : hash.slice(0, 8);
}
