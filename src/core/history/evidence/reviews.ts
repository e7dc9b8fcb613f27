import { ABSENT, ANY, type Change, type Evidence } from '../change';
import type { History } from '../store/history';
import { LOOK_BACK_MS } from './read-evidence';
import { changesBefore, isSameVersion } from './versions-seen';

/**
 * Gives the change if one of the reviews covers it. The device on which it was reviewed may have seen several of this
 * one's changes as one, and then those are given too.
 */
export function reviewedWith(history: History, change: Change, reviews: readonly Evidence[]): Change[] {
  if (reviews.length === 0) return [];
  const earlier = changesBefore(history, change);
  const review = reviews.find((each) => covers(each, change, earlier));
  if (!review) return [];
  if (isSameVersion(review.before, change.before)) return [change];
  const start = earlier.map(({ before }) => isSameVersion(before, review.before)).lastIndexOf(true);
  return start < 0 ? [change] : [...earlier.slice(start), change];
}

/** A review covers the first change to that version, and not one that makes it again after an undo. */
function covers(review: Evidence, change: Change, earlier: readonly Change[]): boolean {
  if (!isSameVersion(review.after, change.after)) return false;
  if (earlier.some(({ after }) => after === change.after)) return review.at >= change.at;
  const isVague =
    review.after === ANY || (change.after === ABSENT && !isSameVersion(review.before, change.before));
  return !isVague || review.at >= (earlier.at(-1)?.at ?? change.at - LOOK_BACK_MS);
}
