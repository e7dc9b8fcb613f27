import { comparablePath } from '../../base/paths';
import { dayIn } from '../../base/time';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { ANY, loadReceipts, type EditReceipt } from './receipts';
import { ABSENT, shortHash } from './version';

/** A change can be made on a device that is offline, long before it arrives here. */
const LOOK_BACK_MS = 14 * DAY;
const MOVES = ['note.archive', 'note.restore', 'file.move', 'file.restore', 'undo'];

/** A log entry or receipt that bears on one change to one file. */
export interface Evidence extends EditReceipt {
  /**
   * `person` and `accepted` vouch for a version, whatever led to it. `append` and `write` vouch only for the step from
   * `before`. `said` is an agent's own log note: it makes a change count as logged, but not as allowed.
   */
  readonly kind: 'person' | 'accepted' | 'append' | 'write' | 'said';
  /** The log entry that it comes from. A receipt has none. */
  readonly entry?: LogEntry;
}

export type EvidenceLookup = (path: string) => readonly Evidence[];

/** Loads all evidence that may bear on changes seen since that time. */
export async function loadEvidence(context: Context, seenSince: number): Promise<EvidenceLookup> {
  const from = seenSince - LOOK_BACK_MS;
  const since = dayIn(new Date(from), context.control.policy.timezone);
  return indexEvidence([
    ...(await readLog(context, { since, limit: Infinity })).entries.flatMap(evidenceIn),
    ...receiptsAsEvidence('person', await loadReceipts(context, 'Receipts', from)),
    ...receiptsAsEvidence('accepted', await loadReceipts(context, 'Accepted', from)),
  ]);
}

export function receiptsAsEvidence(kind: Evidence['kind'], receipts: readonly EditReceipt[]): Evidence[] {
  return receipts.map((receipt) => ({ ...receipt, kind }));
}

export function indexEvidence(evidence: readonly Evidence[]): EvidenceLookup {
  const found = new Map<string, Evidence[]>();
  for (const item of evidence) {
    const key = comparablePath(item.path);
    if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return (path) => found.get(comparablePath(path)) ?? [];
}

export function evidenceIn(entry: LogEntry): Evidence[] {
  const { action, paths, before, after, mode } = entry;
  const [first, second] = paths;
  const item = (kind: Evidence['kind'], path: string, hash: string, from?: string): Evidence => {
    return { kind, path, at: Date.parse(entry.at), version: { hash }, before: from, via: [], entry };
  };
  if (first === undefined) return [];
  // The hooks log an `edit` without `before` for a write that went ahead although it was denied.
  if (action === 'note' || (action === 'edit' && !before))
    return paths.map((path) => item('said', path, ANY));
  if (before ?? after)
    return [item(mode === 'append' ? 'append' : 'write', first, after ?? ABSENT, before ?? ABSENT)];
  return second && MOVES.includes(action) ? [item('write', first, ABSENT), item('write', second, ANY)] : [];
}

/** Returns a hash together with every earlier hash from which recorded steps lead to it. */
export function originsOf(hash: string, evidence: readonly Evidence[]): Set<string> {
  const steps = new Map<string, string[]>();
  for (const { version, before } of evidence)
    if (before && !steps.get(version.hash)?.push(before)) steps.set(version.hash, [before]);
  const origins = new Set([hash]);
  // A set's iterator also visits what is added on the way. What came before a file's creation was another file.
  for (const each of origins)
    if (each !== ABSENT || each === hash) steps.get(each)?.forEach((before) => origins.add(before));
  return origins;
}

/** Whether a receipt shows that the person saved or accepted the version with this hash. */
export function isPersons(hash: string, evidence: readonly Evidence[]): boolean {
  return evidence.some(
    ({ kind, version, via }) =>
      (kind === 'person' || kind === 'accepted') && (version.hash === hash || via.includes(shortHash(hash))),
  );
}
