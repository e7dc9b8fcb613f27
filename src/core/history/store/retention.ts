import { DAY, HOUR, MINUTE } from '../../base/time-units';
import type { Policy } from '../../vault/config/policy';
import { isContentHash, type Change } from '../change';
import type { History } from './history';
import { bytesIn, sizesIn } from './pack-file';

const DEFAULT_DAYS = 30;
const DEFAULT_MEGABYTES = 500;
/** The past has this share of the budget even if the present versions alone exceed it. */
const LEAST_SHARE_OF_PAST = 1 / 4;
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

/**
 * How many of the first changes have expired. All that follows a young change is young too, whatever a wrong clock said of
 * it, and a change that is dated in the future goes only with an expired one after it.
 */
export function expiredCount(history: History, policy: Policy, now: number): number {
  const expiry = expiryTime(history, policy, now);
  const isYoung = (time = -Infinity) => time >= expiry && time <= now + DAY;
  let count = 0;
  for (const [at, { seenAt, keptFrom }] of history.changes.entries()) {
    if (isYoung(seenAt) || isYoung(keptFrom)) break;
    if (seenAt < expiry) count = at + 1;
  }
  return count;
}

/** The changes that stay: those that are `needed`, and the newest others that are young enough and fit the budget. */
export function retainedChanges(
  history: History,
  policy: Policy,
  now: number,
  needed: ReadonlySet<Change>,
): Change[] {
  const expired = expiredCount(history, policy, now);
  const fresh = history.changes.filter((change, at) => at >= expired || needed.has(change));
  return withinBudget(history, thinned(fresh), budgetBytes(policy), needed);
}

function thinned(changes: readonly Change[]): Change[] {
  const kept: Change[] = [];
  const typing = new Map<string, { at: number; since: number }>();
  for (const change of changes) {
    const { path, before, after, seenAt, actor, isOwn } = change;
    // The log tells what the product did to its own records.
    if (isOwn && actor?.basis === 'logged') {
      keepEndOfBurst(change, kept);
      continue;
    }
    const isTyping = actor?.basis === 'editor' && isContentHash(before) && isContentHash(after);
    const last = isTyping ? typing.get(path) : undefined;
    const first = last && seenAt - last.since < TYPING_STRETCH_MS ? kept[last.at] : undefined;
    if (last && first?.after === before && !first.endsSet) {
      const via = [...(first.via ?? []), before.slice(0, 8), ...(change.via ?? [])];
      kept[last.at] = { ...change, id: first.id, before: first.before, via, endsBurst: first.endsBurst };
      keepEndOfBurst(change, kept);
    } else if (isTyping) typing.set(path, { at: kept.push(change) - 1, since: seenAt });
    else {
      typing.delete(path);
      kept.push(change);
    }
  }
  return kept;
}

/** Without this, the sets before and after a change that is thinned out would become one. */
function keepEndOfBurst({ endsBurst }: Change, kept: readonly Change[]): void {
  const last = kept.at(-1);
  if (endsBurst && last) last.endsBurst = true;
}

function withinBudget(
  history: History,
  changes: readonly Change[],
  budget: number,
  needed: ReadonlySet<Change>,
): Change[] {
  if (bytesIn(history.packs.values()) <= budget) return [...changes];
  const sizes = storedSizes(history);
  let room = budget;
  const take = (...hashes: string[]) => {
    for (const hash of hashes) {
      room -= sizes.get(hash) ?? 0;
      sizes.delete(hash);
    }
  };
  for (const [, hash] of history.files.values()) take(hash);
  for (const { before, after } of needed) take(before, after);
  room = Math.max(room, budget * LEAST_SHARE_OF_PAST);
  let first = changes.length;
  for (const { before, after } of [...changes].reverse()) {
    take(before, after);
    if (room < 0) break;
    first--;
  }
  // What one snapshot saw goes together, or an undo would bring back a part of it and say nothing of the rest.
  const cut = changes[first - 1]?.seenAt;
  return changes.filter((change, at) => needed.has(change) || (at >= first && change.seenAt !== cut));
}

/** A copy is taken to shrink as much as its pack does. */
function storedSizes({ packs }: History): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const pack of packs.values()) {
    const copies = sizesIn(pack);
    const total = copies.reduce((sum, [, size]) => sum + size, 0);
    for (const [hash, size] of copies) sizes.set(hash, (size * pack.bytes) / Math.max(1, total));
  }
  return sizes;
}
