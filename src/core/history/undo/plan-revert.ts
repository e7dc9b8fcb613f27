import { phraseOf, SignoffError } from '../../base/errors';
import type { Collision } from '../../base/patch/merge';
import { isHidden } from '../../base/paths';
import { decodeUtf8, encodeText } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { ABSENT } from '../change';
import { currentVersion } from '../current-version';
import type { ChangeSet } from '../sets/change-sets';
import { textOf, textsOf, type FileTexts } from '../sets/file-texts';
import { pathNow } from '../sets/follow-moves';
import type { NetFile } from '../sets/net-files';
import type { History } from '../store/history';
import { revertSteps, withLinesOf, withoutHunks } from './revert-texts';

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
  /** Says why it cannot be undone, if it cannot be read. */
  readonly failure?: string;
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

/** What becomes of a file's content. It is moved back too, unless it `stays`. */
type Outcome = Pick<Revert, 'result' | 'bytes' | 'obstacle' | 'collisions' | 'isNotKept'> & {
  readonly stays?: boolean;
};

async function planRevert(
  context: Context,
  history: History,
  sets: readonly ChangeSet[],
  file: NetFile,
  { hunks, choiceFor }: RevertChoices,
): Promise<Revert> {
  const seenAt = file.steps.at(-1)?.changes.at(-1)?.seenAt ?? 0;
  const isInPlace = file.after === ABSENT || history.hashAt(file.path) === file.after;
  const [listed, path] = [file.path, isInPlace ? file.path : pathNow(sets, file.path, seenAt)];
  let now;
  try {
    now = await currentVersion(context, history, path);
  } catch (error) {
    const current = history.hashAt(path);
    return { listed, path, to: path, current, result: current, failure: phraseOf(error)(context.t) };
  }
  const { stays, ...outcome } = await outcomeOf(context, history, file, now, hunks, choiceFor(listed));
  const to = stays || hunks ? path : (file.from ?? path);
  return { listed, path, to, current: now.hash, ...outcome };
}

async function outcomeOf(
  context: Context,
  history: History,
  file: NetFile,
  now: { hash: string; bytes?: Uint8Array },
  hunks: readonly number[] | undefined,
  choice: Choice | undefined,
): Promise<Outcome> {
  const { before, after, steps } = file;
  const untouched = { result: now.hash, stays: true };
  const isLost = (hash: string) => hash !== ABSENT && !history.hasCopy(hash);
  // The present version must be kept too, or the undo could not be undone.
  const replacing = (result: string): Outcome =>
    result !== now.hash && (isLost(result) || (isLost(now.hash) && !now.bytes))
      ? { ...untouched, isNotKept: true }
      : { result };
  const obstructed = (obstacle: Revert['obstacle']): Outcome => {
    const earlier = replacing(before);
    return earlier.isNotKept ? earlier : { ...(choice === 'earlier' ? earlier : untouched), obstacle };
  };

  if (now.hash === ABSENT) {
    // A file that someone else edited before the set deleted it comes back with that edit.
    if (after === ABSENT && !hunks) return replacing(steps.at(-1)?.before ?? before);
    return before === ABSENT ? untouched : obstructed('gone');
  }
  if (!hunks && steps.every((step) => step.before === step.after)) return { result: now.hash };
  if (!hunks && (now.hash === before || (now.hash === after && steps.length === 1))) return replacing(before);

  const current = now.bytes ? decodeUtf8(now.bytes) : await textOf(context, history, now.hash);
  const texts = hunks
    ? await textsOfHunks(context, history, file, hunks)
    : await textsOfSteps(context, history, file);
  // The product starts a log note anew when the old one is gone, and only then are the two joined.
  const isOtherFile = after === ABSENT && !steps[0].changes[0].isOwn;
  if (!texts || typeof current !== 'string' || isOtherFile)
    return obstructed(after === ABSENT ? 'taken' : 'edited');

  const { text, collisions } =
    after === ABSENT
      ? { text: withLinesOf(texts.at(-1)?.before ?? '', current), collisions: [] }
      : revertSteps(texts, current, choice === 'earlier' ? 'theirs' : 'ours');
  const bytes = text === null ? undefined : encodeText(text);
  const result = bytes ? await context.codec.hash(bytes) : ABSENT;
  return { result, bytes, ...(collisions.length > 0 && { obstacle: 'edited', collisions }) };
}

async function textsOfHunks(
  context: Context,
  history: History,
  file: NetFile,
  hunks: readonly number[],
): Promise<FileTexts[]> {
  const { before, after } = (await textsOf(context, history, file)) ?? {};
  if (typeof before !== 'string' || typeof after !== 'string')
    throw new SignoffError('invalid-input', (t) => t.history.noHunks(file.path));
  return [{ before: withoutHunks(before, after, hunks), after }];
}

/** Gives undefined unless every version is kept and is text. */
async function textsOfSteps(
  context: Context,
  history: History,
  file: NetFile,
): Promise<FileTexts[] | undefined> {
  const texts = [];
  for (const step of file.steps) {
    const before = await textOf(context, history, step.before);
    const after = await textOf(context, history, step.after);
    if (before === undefined || after === undefined) return undefined;
    texts.push({ before, after });
  }
  return texts;
}
