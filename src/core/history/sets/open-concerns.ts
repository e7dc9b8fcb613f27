import { lazy, memoizeWeakly } from '../../base/lazy';
import { decodeUtf8 } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { ABSENT } from '../change';
import { currentVersion } from '../current-version';
import { rulesInForce } from '../rules-in-force';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import { changesAfter, isReviewed, isStepReviewed, type ChangedFile, type ChangeSet } from './change-sets';
import { concernsOf } from './concerns';
import { effectKey, effectOf } from './effects';
import type { Step } from './net-files';

/** A set that needs the person, with the files that make it so. */
export interface OpenSet {
  readonly set: ChangeSet;
  readonly files: readonly ChangedFile[];
}

/** The verdicts of `putRightTest`, by step and present version. */
const verdictsOf = memoizeWeakly<History, Map<string, boolean>>(() => new Map());

/** Lists the sets with a concern that is neither reviewed nor put right, whether or not it is due yet. */
export async function openSets(
  context: Context,
  history: History,
  sets: readonly ChangeSet[],
): Promise<OpenSet[]> {
  const isPutRight = putRightTest(context, history);
  const open = [];
  for (const set of sets) {
    const files = [];
    for (const file of set.files) {
      if (file.concerns.length === 0 || isReviewed(file)) continue;
      if (!(await isPutRight(file).catch(() => false))) files.push(file);
      await context.pace?.();
    }
    if (files.length > 0) open.push({ set, files });
  }
  return open;
}

/**
 * Makes the test of whether a file has since had a version that would have raised no concern, had the set gone straight
 * to it. What happened after that version is judged by itself.
 */
function putRightTest(context: Context, history: History): (file: ChangedFile) => Promise<boolean> {
  const rules = lazy(() => rulesInForce(context, history));
  const allHashes = lazy(() => new Set([...history.files.values()].map(([, hash]) => hash)));

  const judge = async (step: Step, bytes: Uint8Array | undefined) => {
    const text = bytes ? decodeUtf8(bytes) : await readText(context, history, step.after);
    if (typeof text !== 'string' || (step.before !== ABSENT && !history.hasCopy(step.before))) return false;
    return concernsOf(step, await effectOf(context, history, step, await rules(), text)).length === 0;
  };
  const isHarmless = async (step: Step, bytes: Uint8Array | undefined) => {
    const key = `${effectKey(step)} ${step.after}`;
    const verdict = verdictsOf(history).get(key) ?? (await judge(step, bytes));
    verdictsOf(history).set(key, verdict);
    return verdict;
  };
  /** The hashes that a path has had since the set, ending with the present one. */
  const versionsSince = async (file: ChangedFile, path: string) => {
    const later = changesAfter(history, file, path);
    const now = await currentVersion(context, history, path);
    return { now, hashes: new Set([...later.map(({ after }) => after), now.hash]) };
  };

  return async (file) => {
    const { path, from, after, steps, links, rule } = file;
    if (links.length > 0) return false;
    const first = steps.find((step) => !isStepReviewed(step)) ?? steps[0];
    const { now, hashes } = await versionsSince(file, path);
    if (from)
      return (
        hashes.has(ABSENT) && [...(await versionsSince(file, from)).hashes].some((hash) => hash !== ABSENT)
      );
    if (hashes.has(first.before)) return true;
    // A sync delivers the two halves of a move one by one, and tidying moves records.
    if (now.hash === ABSENT && first.changes[0].isOwn) return allHashes().has(first.before);
    if (rule === 'paused' || rule === 'stray') return false;
    for (const hash of hashes) {
      const bytes = hash === now.hash ? now.bytes : undefined;
      if (hash !== after && hash !== ABSENT && (await isHarmless({ ...first, path, after: hash }, bytes)))
        return true;
    }
    return false;
  };
}
