import * as z from 'zod/mini';
import { hashOf } from '../base/hash';
import { readJson } from '../base/json';
import { applyPatch, mergePatch } from '../base/patch/apply-patch';
import { patchSchema } from '../base/patch/patch';
import { nameOf, parentOf, titleOf } from '../base/paths';
import { encodeText } from '../base/text/decode';
import { foldersOf } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { journalSchema } from '../writes/journal/journal';
import { startTask } from '../writes/journal/pending';
import { ABSENT } from './change';
import { OLD_NOTES_COUNT_FOR_MS } from './old-audit-notes';
import { isForgotten } from './recording/scope';
import type { History } from './store/history';
import { confirmedTime } from './store/retention';

/*
 * Up to version 0.2.0, each write left a note `undo/<day>/<id>.md` with its log entry and a way to reverse it, and work
 * that a crash had interrupted left one in `undo/pending/`.
 */

const noteSchema = z.extend(journalSchema, {
  entry: z.extend(journalSchema.shape.entry, {
    before: z.optional(z.string()),
    after: z.optional(z.string()),
  }),
  reverse: z.discriminatedUnion('kind', [
    /** `unstamp` is applied before `patch`, and undoes the automatic update of the last-changed property. */
    z.object({ kind: z.literal('patch'), patch: patchSchema, unstamp: z.optional(patchSchema) }),
    /** The note was new. With a patch, its original lines can be removed even after others were added. */
    z.object({ kind: z.literal('remove'), patch: z.optional(patchSchema) }),
    z.object({ kind: z.literal('restore'), text: z.string() }),
    z.object({ kind: z.literal('move-back') }),
  ]),
});

type UndoNote = z.output<typeof noteSchema>;

async function listNotes({ files, control }: Context): Promise<string[]> {
  const trees = await Promise.all(foldersOf(control.folders, 'undo').map((folder) => files.list(folder)));
  return trees
    .flatMap((tree) => tree.files)
    .filter((path) => /\/(?:\d{4}-\d\d-\d\d|pending)\/[\w-]+\.md$/.test(path));
}

/** The JSON may have been spread over several lines by a formatter. */
async function readNote({ files }: Context, path: string): Promise<unknown> {
  const text = (await files.read(path).catch(() => null)) ?? '';
  const json = /^signoff: undo\r?$/m.test(text.slice(0, 100)) ? /^\{[^]*\}/m.exec(text)?.[0] : undefined;
  return json && readJson(json).value;
}

/**
 * Keeps a version from before and from after each of those writes, by reversing them one by one from the note as it is
 * now. A write that 0.2.0 would have refused to undo, because its lines were edited since, gets none.
 */
export async function importOldUndoNotes(context: Context, history: History): Promise<void> {
  const paths = await listNotes(context);
  const notes: UndoNote[] = [];
  const read = async (path: string) => {
    const json = await readNote(context, path);
    const note = noteSchema.safeParse(json).data;
    if (note) notes.push(note);
    // A note that cannot be read may be half synced, and is tried again. Other work has nothing to reverse.
    else if (json && !history.aliases.has(titleOf(path)))
      history.record({ aliases: [[titleOf(path), '', '', context.clock.now().getTime()]] });
    await context.progress?.('copying', notes.length, paths.length);
  };
  const known = new Set(paths.filter((path) => history.aliases.has(titleOf(path))));
  for (const path of paths) if (!known.has(path)) await read(path);
  if (notes.length === 0) return;
  // A new note's write may lie under a known one.
  for (const path of known) await read(path);

  const texts = new Map<string, string | null>();
  const textAt = async (path: string) =>
    (texts.has(path) ? texts.get(path) : context.files.readForEdit(path).catch(() => null)) ?? null;
  for (const note of notes.sort((a, b) => Date.parse(b.entry.at) - Date.parse(a.entry.at))) {
    const {
      id,
      paths: [path = '', movedTo = ''],
    } = note.entry;
    const at = Date.parse(note.entry.at);
    const after = await textAt(path);
    const isMove = note.reverse.kind === 'move-back';
    const before = isMove || isForgotten(context.control, path) ? undefined : reversed(note, after);
    if (isMove && after === null) texts.set(path, await textAt(movedTo)).set(movedTo, null);
    if (before !== undefined) texts.set(path, before);
    if (history.aliases.has(id)) continue;
    const keep = (text: string | null) => {
      if (text !== null) history.keep(hashOf(text) ?? '', { path, at, bytes: encodeText(text) });
      return hashOf(text) ?? ABSENT;
    };
    history.record({
      aliases: [before === undefined ? [id, '', '', at] : [id, keep(before), keep(after), at]],
    });
  }
}

/** Gives null for no note, and undefined when later edits are in the way. */
function reversed({ entry, reverse }: UndoNote, current: string | null): string | null | undefined {
  if (reverse.kind === 'move-back') return undefined;
  if (hashOf(current) === entry.before) return current;
  if (hashOf(current) !== entry.after)
    return (
      (reverse.kind !== 'restore' && reverse.patch && current !== null
        ? mergePatch(current, reverse.patch)
        : null) ?? undefined
    );
  if (reverse.kind !== 'patch') return reverse.kind === 'restore' ? reverse.text : null;
  const text = applyPatch(
    (reverse.unstamp ? applyPatch(current ?? '', reverse.unstamp) : current) ?? '',
    reverse.patch,
  );
  return hashOf(text) === entry.before ? text : undefined;
}

/** Removes this replica's notes, which must be in the saved history, and those of others that have expired. */
export async function removeOldUndoNotes(context: Context, history: History): Promise<void> {
  const { files, clock } = context;
  const oldest = confirmedTime(history, clock.now().getTime()) - OLD_NOTES_COUNT_FOR_MS;
  const folders = new Set<string>();
  for (const path of await listNotes(context)) {
    const task = (await readNote(context, path)) as
      { entry?: typeof task; device?: string; at?: string } | undefined;
    const { device = '', at = '' } = task?.entry ?? task ?? {};
    const isOwn = history.replica.devices.has(device);
    if (!task || !history.aliases.has(titleOf(path)) || !(isOwn || Date.parse(at) < oldest)) continue;
    if (isOwn && nameOf(parentOf(path)) === 'pending') await startTask(files, titleOf(path), task);
    // The other program may have been first, and a note that stays does no harm.
    await files.remove(path, { isWorkingFile: true }).catch(() => undefined);
    folders.add(parentOf(path));
    await context.pace?.();
  }
  for (const folder of folders) await files.removeIfEmpty(folder);
  for (const folder of folders.size > 0 ? foldersOf(context.control.folders, 'undo') : [])
    for (const each of [`${folder}/pending`, folder]) await files.removeIfEmpty(each);
}
