import { shortHash } from '../../writes/log/receipts';
import { ABSENT, ANY, type Change } from '../change';
import type { History } from '../store/history';

/** Evidence may have short hashes, and a file that one device knows only by its size may have any hash on another. */
export function isSameVersion(a: string, b: string): boolean {
  const [one, other] = [shortHash(a), shortHash(b)];
  return one === other || ((one === ANY || other === ANY) && one !== ABSENT && other !== ABSENT);
}

/** The changes to the same path that came before this one, the oldest first. */
export function changesBefore(history: History, change: Change): readonly Change[] {
  const all = history.changesTo(change.path);
  return all.slice(0, all.indexOf(change));
}

/** The short hashes of all the versions that these changes passed through. */
export function versionsSeen(changes: readonly Change[]): Set<string> {
  return new Set(changes.flatMap(({ before, after, via = [] }) => [before, after, ...via].map(shortHash)));
}
