import { changedRanges } from '../../base/patch/make-patch';
import { bareLines } from '../../base/patch/patch';
import { comparablePath, parentOf } from '../../base/paths';
import { decodeText } from '../../base/text/decode';
import { pathPattern } from '../../vault/config/path-patterns';
import type { Context } from '../../vault/context';
import { ABSENT, isContentHash } from '../change';
import type { FileRow } from '../store/format';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import type { Found } from './read-suspects';

/* A file can differ from what the history knows without anybody having changed it. */

/**
 * Makes the test of whether a path that the history does not know may have been there all along. Were it taken for new,
 * an undo would remove it.
 */
export function oldPathTest({ vaultName }: Context, { settings }: History): (path: string) => boolean {
  const unseen = new Set(settings.unseen);
  const excluded = settings.excluded?.map((written) => pathPattern(written, vaultName)) ?? [];
  const wasUnseen = (path: string): boolean => path !== '' && (unseen.has(path) || wasUnseen(parentOf(path)));
  return (given) => {
    const path = given.replace(/\/$/, '');
    return (
      !settings.isComplete || wasUnseen(path) || excluded.some(({ matches }) => matches(comparablePath(path)))
    );
  };
}

/** Whether a file is kept may change while the file does not. Its size is then all that can be compared. */
export function differsOnlyInBeingKept([, oldHash, oldSize]: FileRow, [, hash, size]: FileRow): boolean {
  return oldSize === size && !(isContentHash(oldHash) && isContentHash(hash));
}

/** The product adds lines to its own files all day, and rewrites only the notes of a last import or check. */
export async function isBookkeeping(
  context: Context,
  history: History,
  [, hash, size]: FileRow,
  bytes: Uint8Array,
): Promise<boolean> {
  if (size !== undefined && (await context.codec.hash(bytes.subarray(0, size))) === hash) return true;
  const [before = '', after] = [await readText(context, history, hash), decodeText(bytes)];
  if ([before, after].every((text) => /^---\r?\nsignoff: (?:source|source-checks|memory)\r?\n/.test(text)))
    return true;
  return changedRanges(bareLines(before), bareLines(after)).every(({ start, end }) => start === end);
}

/** Whether this disk only trails the history that was taken over from another, or is catching up with it. */
export function isSyncLag(history: History, { row: [path, hash], before }: Found): boolean {
  const isEarlier = () => history.changesTo(path).some((change) => change.before === hash);
  if (history.settings.isInherited) return hash === ABSENT || before === ABSENT || isEarlier();
  const awaited = history.awaited.get(path);
  return awaited !== undefined && (hash === awaited || (hash !== ABSENT && isEarlier()));
}

/** The versions that a sync has yet to bring, and those that need no longer be waited for. */
export function awaitedAfter(history: History, found: readonly Found[]): (readonly [string, string])[] {
  return found.flatMap((each) => {
    const {
      row: [path, hash],
      before,
    } = each;
    const [awaited, lags] = [history.awaited.get(path), isSyncLag(history, each)];
    if (history.settings.isInherited && lags) return [[path, before] as const];
    return awaited !== undefined && (hash === awaited || !lags) ? [[path, ''] as const] : [];
  });
}
