import { SignoffError } from '../../base/errors';
import { comparablePath, leavesVault, normalizeVaultPath, parentOf } from '../../base/vault/paths';
import { wikilinkAt } from '../../markdown/link-syntax';
import { routeNamed } from '../config/route';
import { resolveTarget } from '../config/target';
import type { Context } from '../context';
import type { Corpus } from './corpus';
import { faults } from './messages';
import { filesCalled, filesNear } from './note-names';
import { checkExclusionsKnown, locateInReach } from './reach';

export interface Found {
  /** The file itself: in its stored spelling, and with symlinks followed. */
  readonly path: string;
  /** The one that a wikilink names. */
  readonly heading?: string | undefined;
}

/** The file that a target, a wikilink, a title, an alias or a leading number stands for. */
export async function findNote(context: Context, corpus: Corpus, typed: string): Promise<Found> {
  const link = readWikilink(typed);
  const name = link?.name ?? typed;
  const target = link ? undefined : targetOf(context, name);
  const asked = target ?? normalizeVaultPath(name);

  const exact = leavesVault(asked) ? {} : await exactly(context, asked);
  await checkExclusionsKnown(context, exact.file);
  if (exact.file !== undefined) return { path: exact.file, heading: link?.heading };

  // A note in another folder must not be taken for today's, or for the one that a route names.
  const isRouted =
    target !== undefined &&
    (target !== normalizeVaultPath(name) || !!routeNamed(context.control.routes, name));
  if (isRouted && exact.isFolder) throw faults.isFolder(asked);
  const contents = await corpus.contents();
  const isBeside = (path: string) => comparablePath(parentOf(path)) === comparablePath(parentOf(asked));
  const among = isRouted ? { ...contents, files: contents.files.filter(isBeside) } : contents;
  const [path, ...others] = filesCalled(asked, among, context.control);
  if (path === undefined) {
    if (exact.isFolder) throw faults.isFolder(asked);
    if (isRouted) throw faults.notYetWritten(name, asked);
    // For `wrok:Plan.md`, this names the routes.
    if (!link) resolveTarget(context, name);
    throw faults.noSuchNote(name, filesNear(asked, contents, context.control));
  }
  if (others.length > 0) throw faults.severalNotes(name, [path, ...others]);
  return { path: (await locateInReach(context, path)).path, heading: link?.heading };
}

async function exactly(context: Context, asked: string): Promise<{ file?: string; isFolder?: boolean }> {
  const whole = await locateInReach(context, asked).catch(async (error: unknown) => {
    // `copilot` may be an excluded folder, and `copilot.md` a note beside it.
    if ((await locateInReach(context, `${asked}.md`).catch(() => undefined))?.kind !== 'file') throw error;
    return undefined;
  });
  if (whole?.kind === 'file') return { file: whole.path };
  const note = asked === '' ? undefined : await locateInReach(context, `${asked}.md`);
  return note?.kind === 'file' ? { file: note.path } : { isFolder: whole?.kind === 'folder' };
}

/** Undefined where the name only looks as if it began with a route: an alias may hold a colon. */
function targetOf(context: Context, name: string): string | undefined {
  try {
    return resolveTarget(context, name);
  } catch (error) {
    if (error instanceof SignoffError && error.code === 'not-found') return undefined;
    throw error;
  }
}

function readWikilink(typed: string): { name: string; heading: string | undefined } | undefined {
  const open = /^!?\[\[.*\]\]$/.test(typed) ? typed.indexOf('[[') : -1;
  const link = open < 0 ? undefined : wikilinkAt(typed, open, typed.length - 2, false);
  if (!link) return undefined;
  const [subpath = ''] = typed.slice(link.targetEnd, -2).split(/\\?\|/);
  const headings = subpath.split('#').flatMap((each) => (each.startsWith('^') ? [] : each.trim() || []));
  return { name: link.target, heading: headings.join(' > ') || undefined };
}
