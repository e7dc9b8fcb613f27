import { loadDropList } from '../../records/drops/drop-list';
import { isControlFile } from '../../vault/config/rights';
import { isInSystemFolder, mayHoldOwnFiles } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { listRotatedNotes } from '../../vault/line-store';
import { schedulePaths } from '../schedules/load-schedules';
import { guardOf, isMapFile, isText, readNow } from './guard';
import { auditStore } from './lists';
import { ANY, type EditReceipt } from './receipts';
import { ABSENT, shortHash } from './version';

const MOST_VIA = 100;

/** What decides which of the person's edits need a receipt. */
export interface AuditScope {
  readonly context: Context;
  /** Whether set-up has run, or the command has taken a baseline. */
  readonly isSetUp: boolean;
  readonly hasSchedules: boolean;
}

export async function readScope(context: Context): Promise<AuditScope> {
  return {
    context,
    isSetUp:
      (await listRotatedNotes(context.files, auditStore(context, 'Baseline'))).length > 0 ||
      (await loadDropList(context)).folders.size > 0,
    hasSchedules: (await schedulePaths(context)).length > 0,
  };
}

export function mayChangeScope(
  { context: { control }, isSetUp, hasSchedules }: AuditScope,
  path: string,
): boolean {
  if (mayHoldOwnFiles(control.folders, path, 'schedules')) return !hasSchedules;
  return isInSystemFolder(control.folders, path) ? !isSetUp : isMapFile(path) || isControlFile(control, path);
}

/** Makes the receipt for a file as it is now, if any rule could ask for one. */
export async function receiptFor(
  { context, isSetUp, hasSchedules }: AuditScope,
  path: string,
  before: string | undefined,
): Promise<EditReceipt | undefined> {
  const { control, files, clock } = context;
  // Obsidian Sync leaves out JSON unless it is told otherwise, so a phone may not know the routes.
  const guard = control.mapPath && !control.problem ? guardOf(context, path) : 'append';
  if (!isSetUp || !(guard ?? hasSchedules)) return undefined;
  const { hash, gist, sections } = isText(path)
    ? await readNow(context, path, guard)
    : { hash: (await files.stat(path)) ? ANY : ABSENT };
  return { path, at: clock.now().getTime(), version: { hash, gist, sections }, before, via: [] };
}

/** Joins the receipts of two edits in a row into one. */
export function joinReceipts(first: EditReceipt | undefined, next: EditReceipt): EditReceipt {
  if (!first) return next;
  const via = [...new Set([...first.via, shortHash(first.version.hash)])].slice(-MOST_VIA);
  return { ...next, before: first.before, via };
}
