import { compareText, nameOf, titleOf } from '../../base/paths';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import { relink } from '../../markdown/links/relink';
import type { Move } from '../../markdown/links/retarget';
import type { Note } from '../../markdown/note-index';
import type { Context } from '../../vault/context';
import { editLogged } from '../../writes/commit';
import type { VaultState } from '../vault-state';

type Rewrite = (text: string, pathBefore: string) => string;

/** Moves a note so that every link reaches the same file as before. If that fails, nothing stays changed. */
export async function moveNote(context: Context, state: VaultState, move: Move): Promise<void> {
  const after = createLinkResolver(state.index.files.map((path) => (path === move.from ? move.to : path)));
  const rewrite: Rewrite = (text, path) => relink(text, path, move, state.resolve, after);
  const paths = await dryRun(context, notesAffected(state, move), rewrite);

  const { health } = context.t;
  const title = titleOf(move.from);
  const written: { path: string; before: string; after: string }[] = [];
  await context.files.move(move.from, move.to);
  try {
    for (const pathBefore of paths) {
      const path = pathBefore === move.from ? move.to : pathBefore;
      const edit = (before: string) => {
        const text = rewrite(before, pathBefore);
        written.push({ path, before, after: text });
        return text;
      };
      await editLogged(context, path, edit, { action: 'note.relink', summary: health.relinked(title) });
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
  const changing: string[] = [];
  for (const path of paths) {
    const text = await files.read(path);
    if (text === null || rewrite(text, path) === text) continue;
    // An edit that changes nothing writes nothing, but is still refused for a file that is not UTF-8.
    await files.update(path, (same) => same);
    changing.push(path);
  }
  return changing;
}
