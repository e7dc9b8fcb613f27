import { dayIn } from '../../base/text/time';
import { DAY } from '../../base/time-units';
import { comparablePath } from '../../base/vault/paths';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { ANY, loadReceipts, type Receipt } from './receipts';
import { ABSENT, shortHash } from './version';

/** A change can be made on a device that is offline, long before it arrives here. */
const LOOK_BACK_MS = 14 * DAY;
const MOVES = ['note.archive', 'note.restore', 'file.move', 'file.restore', 'undo'];

/** Something on record about one change to one file. */
export interface Proof extends Receipt {
  /**
   * `person` and `accepted` answer for a version, whatever led to it. `append` and `write` answer only for the step from
   * `before`. `said` is an agent's own word: it makes a change logged, but not allowed.
   */
  readonly kind: 'person' | 'accepted' | 'append' | 'write' | 'said';
  /** Unless it is a receipt. */
  readonly entry?: LogEntry;
}

export type Proofs = (path: string) => readonly Proof[];

/** All that may bear on changes which were seen since then. */
export async function loadProofs(context: Context, seenSince: number): Promise<Proofs> {
  const from = seenSince - LOOK_BACK_MS;
  const since = dayIn(new Date(from), context.control.policy.timezone);
  return byPath([
    ...(await readLog(context, { since, limit: Infinity })).entries.flatMap(proofsIn),
    ...proofsOf('person', await loadReceipts(context, 'Receipts', from)),
    ...proofsOf('accepted', await loadReceipts(context, 'Accepted', from)),
  ]);
}

export function proofsOf(kind: Proof['kind'], receipts: readonly Receipt[]): Proof[] {
  return receipts.map((receipt) => ({ ...receipt, kind }));
}

export function byPath(proofs: readonly Proof[]): Proofs {
  const found = new Map<string, Proof[]>();
  for (const proof of proofs) {
    const key = comparablePath(proof.path);
    if (!found.get(key)?.push(proof)) found.set(key, [proof]);
  }
  return (path) => found.get(comparablePath(path)) ?? [];
}

export function proofsIn(entry: LogEntry): Proof[] {
  const { action, paths, before, after, mode } = entry;
  const [first, second] = paths;
  const proof = (kind: Proof['kind'], path: string, hash: string, from?: string): Proof => {
    return { kind, path, at: Date.parse(entry.at), version: { hash }, before: from, via: [], entry };
  };
  if (first === undefined) return [];
  // The hooks log an `edit` without `before` for a write that went ahead although it was denied.
  if (action === 'note' || (action === 'edit' && !before))
    return paths.map((path) => proof('said', path, ANY));
  if (before ?? after)
    return [proof(mode === 'append' ? 'append' : 'write', first, after ?? ABSENT, before ?? ABSENT)];
  return second && MOVES.includes(action) ? [proof('write', first, ABSENT), proof('write', second, ANY)] : [];
}

/** A hash, and all from which recorded steps lead to it. */
export function originsOf(hash: string, proofs: readonly Proof[]): Set<string> {
  const steps = new Map<string, string[]>();
  for (const { version, before } of proofs)
    if (before && !steps.get(version.hash)?.push(before)) steps.set(version.hash, [before]);
  const origins = new Set([hash]);
  // A set's iterator also visits what is added on the way. What came before a file's creation was another file.
  for (const each of origins)
    if (each !== ABSENT || each === hash) steps.get(each)?.forEach((before) => origins.add(before));
  return origins;
}

/** Whether the person answers for this very version. */
export function isPersons(hash: string, proofs: readonly Proof[]): boolean {
  return proofs.some(
    ({ kind, version, via }) =>
      (kind === 'person' || kind === 'accepted') && (version.hash === hash || via.includes(shortHash(hash))),
  );
}
