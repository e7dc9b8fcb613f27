import { DAY, HOUR, MINUTE } from '../../base/time-units';
import type { Policy } from '../../vault/config/policy';
import type { Change } from '../change';
import type { History } from './history';
import { sizesIn } from './packs';

const DEFAULT_DAYS = 30;
const DEFAULT_MEGABYTES = 500;
/** Of the person's typing, one version is kept for about this long a stretch. */
const TYPING_STRETCH_MS = 10 * MINUTE;

export function keptDays({ history }: Policy): number {
  return history?.days ?? DEFAULT_DAYS;
}

export function budgetBytes({ history }: Policy): number {
  return (history?.megabytes ?? DEFAULT_MEGABYTES) * 2 ** 20;
}

/**
 * The time that ages are counted from: the latest reading of the clock that today's reading bears out. So a clock that is
 * wrong once, or for an hour, expires nothing.
 */
export function confirmedTime({ times }: History, now: number): number {
  return times.reduce((latest, time) => (time <= now - HOUR && time > latest ? time : latest), 0);
}

export function expiryTime(history: History, policy: Policy, now: number): number {
  return confirmedTime(history, now) - keptDays(policy) * DAY;
}

/** The changes that stay: those that are `needed`, and the newest others that are young enough and fit the budget. */
export function retainedChanges(
  history: History,
  policy: Policy,
  now: number,
  needed: ReadonlySet<Change>,
): Change[] {
  const expiry = expiryTime(history, policy, now);
  // All that follows a young change is young too, whatever a wrong clock said of it.
  const young = history.changes.findIndex(({ seenAt }) => seenAt >= expiry && seenAt <= now + DAY);
  const firstYoung = young >= 0 ? young : history.changes.findIndex(({ seenAt }) => seenAt >= expiry);
  const fresh = history.changes.filter(
    (change, at) => needed.has(change) || (firstYoung >= 0 && at >= firstYoung),
  );
  return withinBudget(history, thinned(fresh), budgetBytes(policy), needed);
}

function thinned(changes: readonly Change[]): Change[] {
  const kept: Change[] = [];
  const typing = new Map<string, { at: number; since: number }>();
  for (const change of changes) {
    const { path, before, after, seenAt, actor, isOwn } = change;
    // The log tells what the product did to its own records.
    if (isOwn && actor?.basis === 'logged') continue;
    const isTyping = actor?.basis === 'editor' && before.length === 16 && after.length === 16;
    const last = isTyping ? typing.get(path) : undefined;
    const first = last && seenAt - last.since < TYPING_STRETCH_MS ? kept[last.at] : undefined;
    if (last && first?.after === before && !first.endsSet) {
      const via = [...(first.via ?? []), before.slice(0, 8), ...(change.via ?? [])];
      kept[last.at] = { ...change, id: first.id, before: first.before, via };
    } else if (isTyping) typing.set(path, { at: kept.push(change) - 1, since: seenAt });
    else {
      typing.delete(path);
      kept.push(change);
    }
  }
  return kept;
}

function withinBudget(
  history: History,
  changes: readonly Change[],
  budget: number,
  needed: ReadonlySet<Change>,
): Change[] {
  const packs = [...history.packs.values()];
  if (packs.reduce((sum, { bytes }) => sum + bytes, 0) <= budget) return [...changes];
  // A copy is taken to shrink as much as its pack does.
  const sizes = new Map<string, number>();
  for (const pack of packs) {
    const copies = sizesIn(pack);
    const ratio =
      pack.bytes /
      Math.max(
        1,
        copies.reduce((sum, [, size]) => sum + size, 0),
      );
    for (const [hash, size] of copies) sizes.set(hash, size * ratio);
  }
  let room = budget;
  const take = (hash: string) => {
    room -= sizes.get(hash) ?? 0;
    sizes.delete(hash);
  };
  for (const [, hash] of history.files.values()) take(hash);
  for (const { before, after } of needed) [before, after].forEach(take);
  const fitting = [...changes].reverse().filter((change) => {
    if (room >= 0) [change.before, change.after].forEach(take);
    return room >= 0 || needed.has(change);
  });
  return fitting.reverse();
}
