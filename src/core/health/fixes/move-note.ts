import { jsonHash } from '../../base/hash';
import { applyPatch, mergePatch } from '../../base/patch/apply-patch';

import type { Patch } from '../../base/patch/patch';
import { compareText, nameOf, titleOf } from '../../base/paths';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import { relink } from '../../markdown/links/relink';
import type { Move } from '../../markdown/links/retarget';
import type { Note } from '../../markdown/note-index';
import { readNote } from '../../markdown/read-note';
import type { Context } from '../../vault/context';
import { editLogged, type WriteDetails } from '../../writes/commit';

import type { VaultState } from '../vault-state';

type Rewrite = (text: string, pathBefore: string) => string;

/** Gives a note's links their old spelling. `path` is where the note is after the move. */
export interface Relink {
  readonly path: string;
  readonly patch: Patch;
}

export interface MovePlan {
  readonly move: Move;
  readonly rewrite: Rewrite;
  /** The notes that will change, by their path before the move. */
  readonly changing: readonly string[];
}

/**
 * Plans a move after which every link reaches the same file as before. If it takes back an earlier move, that one's
 * `relinks` restore the links' old spelling, wherever they still fit.
 */
export async function planMove(
  context: Context,
  state: VaultState,
  move: Move,
  relinks: readonly Relink[],
): Promise<MovePlan> {
  const after = createLinkResolver(state.index.files.map((path) => pathAfter(move, path)));
  const patches = new Map(relinks.map(({ path, patch }) => [path, patch]));
  const rewrite: Rewrite = (text, path) => {
    const relinked = relink(text, path, move, state.resolve, after);
    const patch = patches.get(path);
    const original = (patch && (applyPatch(text, patch) ?? mergePatch(text, patch))) ?? relinked;
    const linksIn = (version: string) => jsonHash(readNote(pathAfter(move, path), version, after).resolved);
    return original === relinked || linksIn(original) === linksIn(relinked) ? original : relinked;
  };
  return { move, rewrite, changing: await dryRun(context, notesAffected(state, move), rewrite) };
}

function pathAfter({ from, to }: Move, path: string): string {
  return path === from ? to : path;
}

/** Carries out a move. If that fails, nothing stays changed. `details` go into the log entry of each note that changes. */
export async function moveNote(
  context: Context,
  { move, rewrite, changing }: MovePlan,
  details: Partial<WriteDetails>,
): Promise<void> {
  const { health } = context.t;
  const title = titleOf(move.from);
  const written: { path: string; before: string; after: string }[] = [];
  await context.files.move(move.from, move.to);
  try {
    for (const pathBefore of changing) {
      const path = pathAfter(move, pathBefore);
      const edit = (before: string) => {
        const text = rewrite(before, pathBefore);
        written.push({ path, before, after: text });
        return text;
      };
      await editLogged(context, path, edit, {
        ...details,
        action: 'note.relink',
        summary: health.relinked(title),
      });
    }
  } catch (error) {
    const change = { action: 'note.relink', summary: health.relinkUndone(title) };
    for (const { path, before, after } of written) {
      // The note that failed may fail again, and must not keep the others from being put back.
      await editLogged(context, path, (text) => (text === after ? before : text), change).catch(
        () => undefined,
      );
    }
    await context.files.move(move.to, move.from);
    throw error;
  }
}

/**
 * Lists the notes whose links a move may affect. Links resolve by name, so that includes links to another file of the
 * same name. Logs and records are left alone.
 */
function notesAffected(state: VaultState, { from, to }: Move): string[] {
  const names = [from, to].map((path) => nameOf(path).toLowerCase());
  const namesakes = state.index.files.filter((path) => names.includes(nameOf(path).toLowerCase()));
  const isHistory = (note: Note) => ['own', 'logs'].some((kind) => kind === state.kindOf(note));
  return [...state.index.notes.values()]
    .filter((note) => note.path === from || namesakes.some((path) => path in note.resolved))
    .filter((note) => !isHistory(note))
    .map((note) => note.path)
    .sort(compareText);
}

/** Returns the notes that will change. Throws, before anything is written, if one of them cannot be rewritten. */
async function dryRun({ files }: Context, paths: readonly string[], rewrite: Rewrite): Promise<string[]> {
  const changing = [];
  for (const path of paths) {
    const text = await files.read(path);
    const rewritten = text && rewrite(text, path);
    if (!rewritten || rewritten === text) continue;
    // An edit that changes nothing writes nothing, but is still refused for a file that is not UTF-8.
    await files.update(path, (same) => same);
    changing.push(path);
  }
  return changing;
}
