import { SignoffError } from '../base/errors';
import { linkableName, portableName, problemInName } from '../base/file-names';
import {
  isHidden,
  isMarkdown,
  isTextFile,
  isWithin,
  joinPath,
  nameOf,
  parentOf,
  titleOf,
} from '../base/paths';
import { isDailyNote } from '../vault/config/daily-notes';
import { isControlFile, rightsAt, stricterOf, type Rights } from '../vault/config/rights';
import { resolveTarget } from '../vault/config/target';
import type { Context } from '../vault/context';
import { checkNameForSecrets } from './check-content';

const MAX_PATH_LENGTH = 1000;

export interface Destination {
  /** The file that would really change: in its stored spelling, and with symlinks followed. */
  readonly path: string;
  /** Every path that leads to the file. */
  readonly names: readonly string[];
  readonly rights: Rights;
}

export function checkTarget(target: string): void {
  if (target.length > MAX_PATH_LENGTH)
    throw new SignoffError('invalid-input', (t) => t.input.tooLong('target', MAX_PATH_LENGTH));
  checkNameForSecrets(target);
}

/** Resolves a write's target to a file. A name without an extension is taken as a note's title. */
export async function destinationOf(context: Context, target: string): Promise<Destination> {
  checkTarget(target);
  const asked = resolveTarget(context, target);
  if (isHidden(asked)) return { path: asked, names: [asked], rights: rightsAt(context, asked) };
  const exists = async (path: string) => (await context.files.locate(path)).kind !== undefined;
  // A title may well end in what looks like an extension: Node.js, Mr.Smith, TP.HCM.
  const isWhole = isTextFile(asked) || /[. ]$/.test(asked);
  const isTitle = !(await exists(asked)) && (!isWhole || (await exists(`${asked}.md`)));
  return destinationAt(context, isTitle ? `${asked}.md` : asked);
}

/** Resolves an exact path to a file, and refuses a new name that would not work on every device. */
export async function destinationAt(context: Context, asked: string): Promise<Destination> {
  const { existing, ...destination } = await locateWithRights(context, asked);
  const { path, rights } = destination;
  const fresh = path.slice(existing.length).split('/').filter(Boolean);
  const fault = fresh.map(problemInName).find(Boolean);
  if (fault && rights.write !== 'none') {
    throw new SignoffError('refused', (t) =>
      t.changes.badName(path, fault, joinPath(existing, ...fresh.map(portableName))),
    );
  }
  return destination;
}

/** If symlinks give the file several paths, the strictest of their rules applies. */
export async function locateWithRights(context: Context, asked: string) {
  const { path, existing } = await context.files.locate(asked);
  const names = [path, asked, ...(await namesThroughLinks(context, path))];
  return { path, existing, names, rights: names.map((name) => rightsAt(context, name)).reduce(stricterOf) };
}

/**
 * The file's other paths through symlinks. If AGENTS.md or a route's folder is a symlink, its rule must also protect
 * the real file.
 */
async function namesThroughLinks({ control, files }: Context, path: string): Promise<string[]> {
  const guarded = control.routes.filter(({ write }) => write !== 'free').map((route) => route.path);
  const inRoot = (await files.listRoot()).filter((name) => isControlFile(control, name));
  const names = [];
  for (const name of [...guarded, ...inRoot, control.mapPath ?? '']) {
    const real = (await files.locate(name).catch(() => undefined))?.path ?? name;
    if (real !== name && isWithin(path, real)) names.push(name + path.slice(real.length));
  }
  return names;
}

/** Refuses a new path that looks like a link to a part of another note, or that no link could reach. */
export async function checkIsNew(context: Context, path: string, isCreation: boolean): Promise<void> {
  const [folder, [title, heading]] = [parentOf(path), titleOf(path).split('#')];
  if (/\[\[.*\]\]/.test(path)) throw new SignoffError('invalid-input', (t) => t.changes.isLink(path));
  if (!isCreation && heading !== undefined) {
    const meant = await context.files.locate(joinPath(folder, `${title?.replace(/\.md$/, '')}.md`));
    if (meant.kind === 'file')
      throw new SignoffError('not-found', (t) => t.changes.meantAnother(path, meant.path));
  }
  checkIsLinkable(context, path);
}

/** The person chose how daily notes are named. */
export function checkIsLinkable(context: Context, path: string): void {
  const name = nameOf(path);
  if (isMarkdown(path) && linkableName(name) !== name && !isDailyNote(context, path))
    throw new SignoffError('refused', (t) =>
      t.changes.unlinkable(name, joinPath(parentOf(path), linkableName(name))),
    );
}
