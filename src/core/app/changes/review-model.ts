import { addTo } from '../../base/groups';
import { memoizeWeakly } from '../../base/lazy';
import { makePatch } from '../../base/patch/make-patch';
import { endedLines, type Patch } from '../../base/patch/patch';
import { compareText } from '../../base/paths';
import { ABSENT, CONCERN_KINDS } from '../../history/change';
import { isReviewed, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import { textOf, textsOf, type FileTexts } from '../../history/sets/file-texts';
import { pathNow } from '../../history/sets/follow-moves';
import type { NetFile } from '../../history/sets/net-files';
import type { History } from '../../history/store/history';
import { openHistory } from '../../history/store/open-history';
import { readCopy } from '../../history/store/packs';
import { changesNothing, planReverts } from '../../history/undo/plan-revert';
import { changeKey } from '../../markdown/diff/change-key';
import type { Context } from '../../vault/context';

/** A change of more lines than this is not looked for in other files. */
const MOST_LINES_COMPARED = 40;
const FEWEST_ALIKE = 3;
const KINDS = ['deleted', 'moved', 'edited', 'created'];

/** One file, or all those that got the same change. */
export type FileGroup = readonly [ChangedFile, ...ChangedFile[]];

export type FileState = 'open' | 'kept' | 'undone';

/** From 0, for a change to the rules, up to a number for no concern at all. */
export function harmOf({ concerns, rule }: ChangedFile): number {
  return rule === 'control'
    ? 0
    : 1 + (concerns[0] ? CONCERN_KINDS.indexOf(concerns[0]) : CONCERN_KINDS.length);
}

export const worstFirst = memoizeWeakly(({ files }: ChangeSet): ChangedFile[] =>
  [...files].sort(
    (a, b) =>
      harmOf(a) - harmOf(b) ||
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      b.removed - a.removed ||
      compareText(a.path, b.path),
  ),
);

/** By the two hashes. A set is built anew after every decision, and its files must not be compared again. */
const keysOf = memoizeWeakly<History, Map<string, string | undefined>>(() => new Map());

/** Lists a set's files, the worst first, with those that got the same change together. */
export async function groupFiles(context: Context, set: ChangeSet): Promise<FileGroup[]> {
  const history = await openHistory(context);
  const keys = keysOf(history);
  const alike = new Map<string, [ChangedFile, ...ChangedFile[]]>();
  const keyOf = new Map<ChangedFile, string>();
  // The set's own order is that of the packs, which are then unpacked once each.
  for (const [at, file] of (set.files.length >= FEWEST_ALIKE ? set.files : []).entries()) {
    if (file.kind !== 'edited' || file.added + file.removed > MOST_LINES_COMPARED) continue;
    const versions = file.before + file.after;
    if (!keys.has(versions)) {
      const texts = await textsOf(context, history, file);
      keys.set(versions, texts && changeKey(makePatch(texts.before ?? '', texts.after ?? '')));
    }
    const key = keys.get(versions);
    if (key !== undefined) keyOf.set(file, `${file.concerns.join()} ${file.rule} ${key}`);
    await context.progress?.('comparing', at + 1, set.files.length);
  }
  for (const file of worstFirst(set)) {
    const key = keyOf.get(file) ?? file.path;
    addTo(alike, key, file);
  }
  return [...alike.values()].flatMap((files): FileGroup[] =>
    files.length >= FEWEST_ALIKE ? [files] : files.map((file) => [file]),
  );
}

/** A file counts as undone by what it holds now, so that undoing the undo shows too. */
export async function statesOf(
  context: Context,
  sets: readonly ChangeSet[],
  set: ChangeSet,
): Promise<Map<string, FileState>> {
  const history = await openHistory(context);
  const changedSince = set.files.filter(
    ({ path, after }) => history.hashAt(path) !== after || movedOn(sets, path, set),
  );
  const reverts = await planReverts(context, history, sets, changedSince, { choiceFor: () => undefined });
  const undone = new Set(
    reverts.flatMap((each) => (changesNothing(each) && !each.obstacle && !each.isNotKept ? each.listed : [])),
  );
  return new Map(
    set.files.map((file) => [
      file.path,
      undone.has(file.path) ? 'undone' : isReviewed(file) ? 'kept' : 'open',
    ]),
  );
}

function movedOn(sets: readonly ChangeSet[], path: string, { changes }: ChangeSet): boolean {
  return pathNow(sets, path, changes.at(-1)?.seenAt ?? 0) !== path;
}

/** What there is to show of a change from one version to another. */
export interface Comparison {
  /** Absent for an attachment, and if a version is not kept. */
  readonly texts?: FileTexts & { readonly patch: Patch };
  /** The two versions of a file that is no text. One is absent if there was no such file. */
  readonly bytes?: { readonly before?: Uint8Array; readonly after?: Uint8Array };
  /** The indexes of the hunks that the file no longer has. */
  readonly undoneHunks: ReadonlySet<number>;
}

export async function compareVersions(
  context: Context,
  file: Pick<NetFile, 'path' | 'before' | 'after'> & Partial<NetFile>,
): Promise<Comparison> {
  const history = await openHistory(context);
  const undoneHunks = new Set<number>();
  const texts = await textsOf(context, history, { kind: 'edited', steps: [], ...file } as NetFile);
  if (!texts) {
    const read = (hash: string) => (hash === ABSENT ? undefined : readCopy(context, history, hash));
    const bytes = { before: await read(file.before), after: await read(file.after) };
    const isKept = (bytes.before ?? file.before === ABSENT) && (bytes.after ?? file.after === ABSENT);
    return { bytes: isKept ? bytes : undefined, undoneHunks };
  }
  await context.pace?.();
  const patch = makePatch(texts.before ?? '', texts.after ?? '');
  const now =
    history.hashAt(file.path) === file.after
      ? undefined
      : await textOf(context, history, history.hashAt(file.path));
  if (typeof now === 'string' && texts.after !== null) {
    await context.pace?.();
    const later = new Map(makePatch(texts.after, now).hunks.map((hunk) => [hunk.line, hunk]));
    let shift = 0;
    for (const [at, { line, before, after }] of patch.hunks.entries()) {
      const reverse = later.get(line + shift);
      if (now === texts.before || (reverse?.before === after && reverse.after === before))
        undoneHunks.add(at);
      shift += endedLines(after).length - endedLines(before).length;
    }
  }
  return { texts: { ...texts, patch }, undoneHunks };
}
