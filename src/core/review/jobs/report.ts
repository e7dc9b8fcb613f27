import type * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { comparablePath, normalizeVaultPath } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import { dayAfter } from '../../base/time';
import { checkOrThrow } from '../../base/validation';
import { isSameId, lastEvent, type RecordState, type SignoffRecord } from '../../records/record';
import { submittedFields, type submission } from '../../records/submissions/submit';
import type { Context } from '../../vault/context';
import { readLog } from '../../writes/log/read-log';
import { undoneIn } from '../../writes/log/undo-state';
import { jobOf, reportReader, reportSchema, type JobReport, type Mismatch } from './contract';
import { vaultPathOf, workspaceInVault } from './workspace';

const NOTHING = /^(?:none|n\/?a|nil|-*|无|無|没有|không(?: có)?)[.。]?$/i;

/** Reads a job's report, which must list its checks or say why there are none. */
export function readReport(sent: z.output<typeof submission>): JobReport {
  const report = checkOrThrow(reportSchema, submittedFields(sent, reportReader));
  const saysSomething = (text: string) => !NOTHING.test(toComposed(text.trim()));
  if (![...(report.checks ?? []), report.noChecksReason ?? ''].some(saysSomething))
    throw new SignoffError('invalid-input', (t) => t.jobs.reportNeedsChecks);
  return { ...report, changedFiles: report.changedFiles?.filter(saysSomething) };
}

/** The trail events that record a job creating a note, changing a note, or proposing a change. */
export type NoteEvent = 'add' | 'write' | 'propose';
export const WRITES: readonly NoteEvent[] = ['add', 'write'];

export function notesListed({ trail }: RecordState, actions: readonly NoteEvent[]): string[] {
  return trail.flatMap(({ action, path }) => (path && actions.some((each) => each === action) ? path : []));
}

/** Where a report's `changedFiles` and the log disagree. Only files in the vault can be judged. */
export async function compareWrites(
  context: Context,
  record: SignoffRecord,
  changedFiles: readonly string[],
): Promise<Mismatch | undefined> {
  const { ofThisClaim, touched } = await loggedWork(context, record);
  const reported = new Set<string>();
  const unwritten = [];
  for (const name of changedFiles) {
    const path = await vaultPathOf(context, name);
    const meant = touched.filter((each) => isNamedBy(each, path ?? name) || isNamedBy(each, name));
    for (const each of meant) reported.add(each);
    if (meant.length === 0 && (await isInVault(context, record, name))) unwritten.push(name);
  }
  const unreported = ofThisClaim.filter((path) => !reported.has(path));
  return unreported.length + unwritten.length > 0 ? { unreported, unwritten } : undefined;
}

/**
 * The paths that the log shows for a job. `touched` includes all its executor's writes, since the executor may have
 * forgotten to name the job, or used its own file tools.
 */
async function loggedWork(context: Context, record: SignoffRecord) {
  const first = record.trail.find(({ action }) => action === 'claim') ?? record.last;
  const latest = lastEvent(record, 'claim') ?? first;
  const { entries } = await readLog(context, { since: dayAfter(first.at.slice(0, 10), -1), limit: Infinity });
  const undone = undoneIn(entries);
  const since = ({ at }: { at: string }) =>
    entries.filter(
      (entry) => Date.parse(entry.at) >= Date.parse(at) && !undone.has(entry.id) && entry.action !== 'undo',
    );
  const isOfJob = (job = '') => isSameId(job, record.id);
  const writes = since(latest).filter(
    ({ action, job, agent }) => action === 'write' && isOfJob(job) && agent === latest.by,
  );
  return {
    ofThisClaim: [...new Set(writes.flatMap(({ paths }) => paths))].reverse(),
    touched: since(first).flatMap(({ job, agent, action, paths }) =>
      action !== 'note' && (isOfJob(job) || agent === latest.by) ? paths : [],
    ),
  };
}

/**
 * Whether a report's entry means this path. It may be a full path, its ending or a link, often followed by a remark.
 */
function isNamedBy(path: string, name: string): boolean {
  const bare = (text: string) => `/${comparablePath(normalizeVaultPath(text)).replace(/\.md$/, '')}`;
  const inner = /\[\[([^\]|#]+)|`([^`]+)`|^(.+?\.md)\b/i.exec(name)?.slice(1).find(Boolean);
  return [name, inner ?? name].some((each) => bare(path).endsWith(bare(each)));
}

async function isInVault(context: Context, { payload }: SignoffRecord, name: string): Promise<boolean> {
  const { contract } = jobOf(payload);
  const workspace = await workspaceInVault(context, contract);
  if (contract.workspace && workspace === undefined) return false;
  const path = await vaultPathOf(context, name);
  if (path === undefined) return false;
  // Without a workspace, a name that matches no file in the vault may belong to any other project.
  return workspace !== undefined || (await context.files.stat(path)) !== null;
}
