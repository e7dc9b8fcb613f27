import { SignoffError } from '../../base/errors';
import { pathAfter, type Move } from '../../base/move';
import { comparablePath, compareText, isMarkdown, isWithin } from '../../base/paths';
import { isCanvas } from '../../markdown/canvas';
import type { LinkResolver } from '../../markdown/links/link-resolver';
import { linkName } from '../../markdown/links/link-syntax';
import { relink } from '../../markdown/links/relink';
import { relinkingFor } from '../../markdown/links/retarget';
import type { Context } from '../../vault/context';
import { isOwnFile } from '../../vault/own-note';
import { DraftVault } from './draft-vault';

/** A note whose links change. `path` is where it is after the move. */
export interface LinkEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface MovePlan extends Move {
  /** The files that move, by their old paths. */
  readonly files: readonly string[];
  readonly edits: readonly LinkEdit[];
  /** Folders to remove, if they are empty, before the move and after it. The innermost comes first. */
  readonly clears?: readonly string[];
  readonly vacates?: readonly string[];
}

/** Chooses another text for a note than the relinked one. `path` is where the note is before the move. */
export type Respelling = (
  path: string,
  texts: { readonly current: string; readonly relinked: string },
  resolve: (linkpath: string) => ReturnType<LinkResolver>,
) => Promise<string>;

/** Plans a move after which every link reaches the same file as before. It throws if one cannot, and writes nothing. */
export async function planMove(
  context: Context,
  move: Move,
  draft = new DraftVault(context),
  respell?: Respelling,
): Promise<MovePlan> {
  const { from, to } = move;
  const all = await draft.files();
  const folders = await draft.folders();
  // A sync service may leave the empty shell of a folder that has moved, which must not keep it from coming back.
  const shell = all.some((path) => isWithin(path, to)) ? [] : folders.filter((path) => isWithin(path, to));
  checkEnds(move, [...all, ...folders.filter((path) => !shell.includes(path))]);
  const files = all.filter((path) => isWithin(path, from)).sort(compareText);
  const relinking = relinkingFor(all, move, context.control.obsidian.linkFormat);
  // Links resolve by name, so those to another file of the old or the new name may change too.
  const names = new Set([...files, ...relinking.arrivals].map(linkName));
  const notes = [...new Set([...files, ...(await draft.notesLinkingTo(names))])]
    .filter((path) => isMarkdown(path) || isCanvas(path))
    .sort(compareText);

  const edits: LinkEdit[] = [];
  for (const [at, path] of notes.entries()) {
    await context.progress?.('reading', at + 1, notes.length);
    const pathThen = pathAfter(move, path);
    const rewrite = async (current: string | null) => {
      // A record's hash covers its text.
      if (current === null || isOwnFile(context.control.folders, path, current)) return undefined;
      const relinked = relink(current, path, relinking);
      const resolve = (linkpath: string) => relinking.resolveAfter(linkpath, pathThen);
      const after = (await respell?.(path, { current, relinked }, resolve)) ?? relinked;
      return after === current ? undefined : { path: pathThen, before: current, after };
    };
    // A note that is not UTF-8 stops the move only if it has to change.
    const seen = await rewrite(await draft.text(path, 'read'));
    if (!seen || (await isSymlinked(context, draft.pathOnDisk(path)))) continue;
    const current = await draft.text(path);
    const edit = current === seen.before ? seen : await rewrite(current);
    if (edit) edits.push(edit);
  }
  return { from, to, files, edits, clears: shell.sort().reverse() };
}

/** Letter case is ignored, as it is by the disks of most devices that a vault syncs to. */
function checkEnds({ from, to }: Move, paths: readonly string[]): void {
  if (!paths.includes(from)) throw new SignoffError('not-found', (t) => t.files.missing(from));
  const wanted = comparablePath(to);
  const taken = paths.find((path) => path !== from && comparablePath(path) === wanted);
  if (taken !== undefined) throw new SignoffError('conflict', (t) => t.files.taken(taken));
}

/** Such a note is also listed under its real path, and is rewritten there. One outside the vault is never written. */
async function isSymlinked({ files }: Context, path: string | undefined): Promise<boolean> {
  return path !== undefined && (await files.locate(path).catch(() => undefined))?.path !== path;
}
