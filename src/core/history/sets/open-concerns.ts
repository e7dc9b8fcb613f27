import { lazy, memoizeWeakly } from '../../base/lazy';
import { decodeUtf8 } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { ABSENT } from '../change';
import { currentVersion } from '../current-version';
import { rulesInForce } from '../rules-in-force';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import { concernsOf, isReviewed, type ChangedFile, type ChangeSet } from './change-sets';
import { effectKey, effectOf } from './effects';

/** A set that needs the person, with the files that make it so. */
export interface OpenSet {
  readonly set: ChangeSet;
  readonly files: readonly ChangedFile[];
}

/** The verdicts of `isPutRight`, by step and present version. */
const verdictsOf = memoizeWeakly<History, Map<string, boolean>>(() => new Map());

/** Lists the sets with a concern that is neither reviewed nor put right, whether or not it is due yet. */
export async function openSets(
  context: Context,
  history: History,
  sets: readonly ChangeSet[],
): Promise<OpenSet[]> {
  const rules = lazy(() => rulesInForce(context, history));
  const ownHashes = lazy(() => new Set([...history.files.values()].map(([, hash]) => hash)));

  /** Whether going straight from the version before the set to the present one would raise no concern. */
  const isPutRight = async (file: ChangedFile): Promise<boolean> => {
    if (file.links.length > 0) return false;
    const now = await currentVersion(context, history, file.path);
    if (file.from)
      return now.hash === ABSENT && (await currentVersion(context, history, file.from)).hash !== ABSENT;
    if (now.hash === file.before) return true;
    // A sync delivers the two halves of a move one by one, and tidying moves records.
    if (now.hash === ABSENT && file.steps[0].changes[0].isOwn) return ownHashes().has(file.before);
    if (now.hash === file.after || now.hash === ABSENT || file.rule === 'paused' || file.rule === 'stray')
      return false;

    const step = { ...file.steps[0], path: file.path, after: now.hash };
    const key = `${effectKey(step)} ${now.hash}`;
    let verdict = verdictsOf(history).get(key);
    if (verdict === undefined) {
      const text = now.bytes ? decodeUtf8(now.bytes) : await readText(context, history, now.hash);
      const isComparable =
        typeof text === 'string' && (file.before === ABSENT || history.hasCopy(file.before));
      verdict =
        isComparable &&
        concernsOf(step, await effectOf(context, history, step, await rules(), text)).length === 0;
      verdictsOf(history).set(key, verdict);
    }
    return verdict;
  };

  const open = [];
  for (const set of sets) {
    const files = [];
    for (const file of set.files) {
      if (file.concerns.length === 0 || isReviewed(file)) continue;
      if (!(await isPutRight(file).catch(() => false))) files.push(file);
      await context.progress?.('comparing', 1, 1);
    }
    if (files.length > 0) open.push({ set, files });
  }
  return open;
}
