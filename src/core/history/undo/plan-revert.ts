import { SignoffError } from '../../base/errors';
import { applyPatch } from '../../base/patch/apply-patch';
import { makePatch } from '../../base/patch/make-patch';
import type { Collision } from '../../base/patch/merge';
import { endedLines } from '../../base/patch/patch';
import { isHidden } from '../../base/paths';
import { decodeUtf8, encodeText } from '../../base/text/decode';
import { revertText } from '../../markdown/edits/revert';
import type { Context } from '../../vault/context';
import { ABSENT } from '../change';
import { currentVersion } from '../current-version';
import type { ChangeSet } from '../sets/change-sets';
import { textOf, textsOf } from '../sets/file-texts';
import { pathNow } from '../sets/follow-moves';
import type { NetFile } from '../sets/net-files';
import type { History } from '../store/history';

/** What stays where an undo collides with a later edit: that edit, or what was there before the set. */
export const CHOICES = ['later', 'earlier'] as const;
export type Choice = (typeof CHOICES)[number];

/** What an undo does to one file. */
export interface Revert {
  /** The path under which the set lists it. */
  readonly listed: string;
  /** Where it is now, and where it will be. */
  readonly path: string;
  readonly to: string;
  readonly current: string;
  readonly result: string;
  /** The content of a result that is no kept version. */
  readonly bytes?: Uint8Array;
  /** `edited` comes with `collisions`. `taken` is another file in its place, and `gone` a later deletion. */
  readonly obstacle?: 'edited' | 'taken' | 'gone';
  readonly collisions?: readonly Collision[];
  /** Set if it cannot be undone, because a copy that this needs is not kept. */
  readonly isNotKept?: boolean;
}

export interface RevertChoices {
  /** The indexes of the hunks to undo, in the patch between the file's two texts. Absent for all of the file. */
  readonly hunks?: readonly number[];
  /** Without a choice, the result is that of `later`. */
  readonly choiceFor: (path: string) => Choice | undefined;
}

export function changesNothing({ path, to, current, result }: Revert): boolean {
  return path === to && current === result;
}

export async function planReverts(
  context: Context,
  history: History,
  sets: readonly ChangeSet[],
  files: readonly NetFile[],
  choices: RevertChoices,
): Promise<Revert[]> {
  const reverts = [];
  for (const [at, file] of files.entries()) {
    await context.progress?.('comparing', at + 1, files.length);
    // An index file could name anything, and no note lies in a dot folder.
    if (!isHidden(file.path) && !isHidden(file.from ?? ''))
      reverts.push(await planRevert(context, history, sets, file, choices));
  }
  const vacated = new Set(
    reverts.flatMap(({ path, to, result }) => (path !== to || result === ABSENT ? path : [])),
  );
  const placed: Revert[] = [];
  for (const revert of reverts) {
    const { path, to } = revert;
    const isTaken = path !== to && !vacated.has(to) && history.hashAt(to) !== ABSENT;
    placed.push(isTaken ? { ...revert, to: path, obstacle: revert.obstacle ?? 'taken' } : revert);
  }
  return placed;
}

async function planRevert(
  context: Context,
  history: History,
  sets: readonly ChangeSet[],
  file: NetFile,
  { hunks, choiceFor }: RevertChoices,
): Promise<Revert> {
  const seenAt = file.steps.at(-1)?.changes.at(-1)?.seenAt ?? 0;
  const isInPlace = file.after === ABSENT || history.hashAt(file.path) === file.after;
  const path = isInPlace ? file.path : pathNow(sets, file.path, seenAt);
  const now = await currentVersion(context, history, path);
  const to = file.from !== undefined && !hunks ? file.from : path;
  const base = { listed: file.path, path, to, current: now.hash };
  const untouched = { ...base, to: path, result: now.hash };
  const isEarlier = choiceFor(file.path) === 'earlier';
  const replacing = (result: string): Revert => {
    const isLost = (hash: string) => hash !== ABSENT && !history.hasCopy(hash);
    // The present version must be kept too, or the undo could not be undone.
    const isNotKept = result !== now.hash && (isLost(result) || (isLost(now.hash) && !now.bytes));
    return isNotKept ? { ...untouched, isNotKept } : { ...base, result };
  };
  const obstructed = (obstacle: Revert['obstacle']) => ({
    ...(isEarlier ? replacing(file.before) : untouched),
    obstacle,
  });

  if (now.hash === ABSENT && file.after !== ABSENT)
    return file.before === ABSENT ? untouched : obstructed('gone');
  if (
    !hunks &&
    (now.hash === file.before ||
      (now.hash === file.after && (file.steps.length === 1 || file.after === ABSENT)))
  )
    return replacing(file.after === ABSENT && now.hash === ABSENT ? lastKept(file) : file.before);

  const current = now.bytes ? decodeUtf8(now.bytes) : await textOf(context, history, now.hash);
  const steps = await stepsToRevert(context, history, file, hunks);
  if (!steps || typeof current !== 'string')
    return replacing(file.before).isNotKept
      ? replacing(file.before)
      : obstructed(file.after === ABSENT ? 'taken' : 'edited');
  let [text, collisions]: [string | null, Collision[]] = [current, []];
  if (file.after === ABSENT) {
    // The product starts a log note anew when the old one is gone.
    if (!file.steps[0].changes[0].isOwn) return obstructed('taken');
    text = withLinesOf(steps.at(-1)?.before ?? '', current);
  }
  for (const { before, after } of file.after === ABSENT ? [] : [...steps].reverse()) {
    const merged = revertText(before ?? '', after ?? '', text ?? '', isEarlier ? 'theirs' : 'ours');
    text = before === null && merged.text === '' ? null : merged.text;
    collisions = [...collisions, ...merged.collisions];
  }
  const bytes = text === null ? undefined : encodeText(text);
  const result = bytes ? await context.codec.hash(bytes) : ABSENT;
  return { ...base, result, bytes, ...(collisions.length > 0 && { obstacle: 'edited', collisions }) };
}

/** A file that someone else edited before the set deleted it comes back with that edit. */
function lastKept({ steps }: NetFile): string {
  return steps.at(-1)?.before ?? ABSENT;
}

async function stepsToRevert(
  context: Context,
  history: History,
  file: NetFile,
  hunks: readonly number[] | undefined,
) {
  if (hunks) {
    const { before, after } = (await textsOf(context, history, file)) ?? {};
    if (typeof before !== 'string' || typeof after !== 'string')
      throw new SignoffError('invalid-input', (t) => t.history.noHunks(file.path));
    return [{ before: withoutHunks(before, after, hunks), after }];
  }
  const steps = [];
  for (const step of file.steps) {
    const [before, after] = [
      await textOf(context, history, step.before),
      await textOf(context, history, step.after),
    ];
    if (before === undefined || after === undefined) return undefined;
    steps.push({ before, after });
  }
  return steps;
}

/** The text `after` as it would be without these hunks of the change from `before`. */
export function withoutHunks(before: string, after: string, chosen: readonly number[]): string {
  const patch = makePatch(before, after);
  const hunks = patch.hunks.filter((_, at) => !chosen.includes(at));
  if (hunks.length === 0) return before;
  const last = patch.hunks.at(-1);
  const endsText =
    last &&
    !hunks.includes(last) &&
    last.line - 1 + endedLines(last.before).length === endedLines(before).length;
  const isUnended = endsText ? !before.endsWith('\n') : !after.endsWith('\n');
  return applyPatch(before, { hunks, unended: isUnended ? 'after' : undefined }) ?? after;
}

function withLinesOf(text: string, other: string): string {
  const lines = new Set(endedLines(text));
  return [...endedLines(text), ...endedLines(other).filter((line) => !lines.has(line))].join('');
}
