import * as z from 'zod/mini';
import { joinPath, nameOf, parentOf } from '../../base/paths';
import { revertText } from '../../markdown/edits/revert';
import type { Context } from '../../vault/context';
import type { VaultFiles } from '../../vault/ports';

/*
 * A move is one rename, of a file or a whole folder, and then an edit to each note whose links change. Before the rename
 * nothing has happened. After it, the journal has all that it takes to do the rest.
 */

export const journaledMoveSchema = z.object({
  from: z.string(),
  to: z.string(),
  /** For a change of letter case alone, which most disks take as a move onto itself: a name to go by way of. */
  via: z.optional(z.string()),
  /** The files that move, by their old paths. An attachment has no hash. */
  files: z.array(
    z.object({ path: z.string(), hash: z.optional(z.string()), size: z.number(), modifiedAt: z.number() }),
  ),
  /** The folders that the move takes away, and those that it brings. */
  folders: z.object({ gone: z.array(z.string()), made: z.array(z.string()) }),
  /** By the notes' paths after the move. */
  edits: z.array(z.object({ path: z.string(), before: z.string(), after: z.string() })),
});

export type JournaledMove = z.output<typeof journaledMoveSchema>;

/** It keeps the extension, so that a crash cannot hide a note. */
export function viaPath(id: string, to: string): string {
  return joinPath(parentOf(to), `${id} ${nameOf(to)}`);
}

export async function hasMoveBegun({ files }: Context, move: JournaledMove): Promise<boolean> {
  if (move.via !== undefined && (await isThere(files, move.via))) return true;
  if (!(await isThere(files, move.to))) return false;
  if (!(await isThere(files, move.from))) return true;
  // Someone has since made a file at one of the two places. A click on a link that is not rewritten yet does that.
  const [first] = move.files;
  const now = first && (await files.stat(first.path));
  return now?.size !== first?.size || now?.modifiedAt !== first?.modifiedAt;
}

/** Makes a move, or the rest of it. If a step fails, it takes the others back as far as it can, and throws. */
export async function carryOutMove(context: Context, move: JournaledMove, hasBegun: boolean): Promise<void> {
  const { files } = context;
  const { from, to, via, edits } = move;
  if (!hasBegun) await files.move(from, via ?? to);
  try {
    if (via !== undefined && (await isThere(files, via))) await files.move(via, to);
    for (const { path, before, after } of edits) await changeText(files, path, before, after);
  } catch (error) {
    await takeBack(files, move).catch(() => undefined);
    throw error;
  }
}

/** The rename comes last, so that a failure here leaves a move that has begun, and that the next change finishes. */
async function takeBack(files: VaultFiles, { from, to, via, edits, folders }: JournaledMove): Promise<void> {
  for (const { path, before, after } of edits) {
    // The note that stopped the move may be one that cannot be read.
    const isReadable = await files.readForEdit(path).then(Boolean, () => false);
    if (isReadable) await changeText(files, path, after, before);
  }
  if (via === undefined || !(await isThere(files, via))) await files.move(to, via ?? from);
  if (via !== undefined) await files.move(via, from);
  for (const folder of [...folders.made].sort().reverse()) await files.removeIfEmpty(folder);
}

/** Keeps what was edited since the plan was made. It does nothing to a note that has the change already, or is gone. */
async function changeText(files: VaultFiles, path: string, from: string, to: string): Promise<void> {
  const changed = (text: string) => revertText(to, from, text).text;
  const current = await files.readForEdit(path);
  if (current !== null && changed(current) !== current) await files.update(path, changed);
}

/** Goes by the exact spelling, since a disk that ignores letter case finds a renamed file under its old name too. */
async function isThere(files: VaultFiles, path: string): Promise<boolean> {
  const found = await files.locate(path);
  return found.kind !== undefined && found.path === path;
}
