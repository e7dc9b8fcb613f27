import { distance } from 'fastest-levenshtein';
import { SignoffError } from '../../base/errors';
import {
  comparablePath,
  compareText,
  isMarkdown,
  leavesVault,
  normalizeVaultPath,
  parentOf,
  titleOf,
} from '../../base/paths';
import { wikilinkAt } from '../../markdown/links/link-syntax';
import type { ControlPlane } from '../config/control-plane';
import { routeNamed } from '../config/route';
import { isInSystemFolder } from '../config/system-folders';
import { resolveTarget } from '../config/target';
import { isProposalNote } from '../config/withhold';
import type { Context } from '../context';
import { filesFitting } from '../layout/fitting-names';
import { simplifiedName } from '../layout/similar-names';
import { checkExclusionsKnown, isOffLimits, locateAllowed } from './access';
import type { Corpus, CorpusContents } from './corpus';
import { pathInfoIn } from './path-info';
import { searchErrors } from './search-errors';
import { searchKey } from './search-key';

interface FoundNote {
  /** The file's path in its stored spelling, with symlinks followed. */
  readonly path: string;
  /** The heading, if the note was named by a wikilink that has one. */
  readonly heading?: string | undefined;
}

/** Finds the file that a target, a wikilink, a title, an alias or a leading number stands for. */
export async function findNote(context: Context, corpus: Corpus, typed: string): Promise<FoundNote> {
  const link = readWikilink(typed);
  const name = link?.name ?? typed;
  const target = link ? undefined : targetOf(context, name);
  const asked = target ?? normalizeVaultPath(name);

  const exact = leavesVault(asked) ? {} : await exactly(context, asked);
  checkExclusionsKnown(context, exact.file);
  if (exact.file !== undefined) return { path: exact.file, heading: link?.heading };

  // A note in another folder must not be taken for today's, or for the one that a route names.
  const isRouted =
    target !== undefined &&
    (target !== normalizeVaultPath(name) || !!routeNamed(context.control.routes, name));
  if (isRouted && exact.isFolder) throw searchErrors.isFolder(asked);
  const contents = withoutWithheld(context, await corpus.contents());
  const isBeside = (path: string) => comparablePath(parentOf(path)) === comparablePath(parentOf(asked));
  const among = isRouted ? { ...contents, files: contents.files.filter(isBeside) } : contents;
  const [path, ...others] = filesCalled(asked, among, context.control);
  if (path === undefined) {
    if (exact.isFolder) throw searchErrors.isFolder(asked);
    if (isRouted) throw searchErrors.notYetWritten(name, asked);
    // For a mistyped route such as `wrok:Plan.md`, this throws an error that lists the routes.
    if (!link) resolveTarget(context, name);
    throw searchErrors.noSuchNote(name, filesNear(asked, contents, context.control));
  }
  if (others.length > 0) throw searchErrors.severalNotes(name, [path, ...others]);
  return { path: (await locateAllowed(context, path)).path, heading: link?.heading };
}

/** A guess or a suggestion must not spell out the name of an excluded note. */
function withoutWithheld({ control, withholds }: Context, contents: CorpusContents): CorpusContents {
  return withholds
    ? { ...contents, files: contents.files.filter((path) => !isProposalNote(control, path)) }
    : contents;
}

async function exactly(context: Context, asked: string): Promise<{ file?: string; isFolder?: boolean }> {
  const whole = await locateAllowed(context, asked).catch(async (error: unknown) => {
    // `copilot` may be an excluded folder, and `copilot.md` a note beside it.
    if ((await locateAllowed(context, `${asked}.md`).catch(() => undefined))?.kind !== 'file') throw error;
    return undefined;
  });
  if (whole?.kind === 'file') return { file: whole.path };
  const note = asked === '' ? undefined : await locateAllowed(context, `${asked}.md`);
  return note?.kind === 'file' ? { file: note.path } : { isFolder: whole?.kind === 'folder' };
}

/** Resolves a target. Gives undefined for an unknown route, since the name may be an alias that holds a colon. */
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

const MAX_NEAR = 5;

/** Finds the files that fit a name best. Several results mean that the name is ambiguous. */
function filesCalled(name: string, contents: CorpusContents, control: ControlPlane): string[] {
  const pathInfo = pathInfoIn(contents, control);
  const aliasKey = searchKey(name).split(/['"\\ ]/)[0] ?? '';
  const aliasesOf = (path: string) => {
    const note = isMarkdown(path) ? contents.note(path) : undefined;
    return note?.namesKey.includes(aliasKey) ? note.names : [];
  };
  const preferences = [
    (path: string) => !path.includes('/'),
    isMarkdown,
    (path: string) => !pathInfo.of(path).isHeldBack && !isInSystemFolder(control.folders, path),
  ];
  return preferences
    .reduce(
      (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
      filesFitting(name, reachable(contents, control), { aliasesOf, loosely }),
    )
    .sort(compareText);
}

/** Suggests files for a name that fits none: those whose title contains it, and those a few typos away. */
function filesNear(name: string, contents: CorpusContents, control: ControlPlane): string[] {
  const wanted = loosely(titleOf(name));
  if (wanted === '') return [];
  return reachable(contents, control)
    .map((path) => ({ path, title: loosely(titleOf(path)) }))
    .map(({ path, title }) => ({ path, isPart: title.includes(wanted), edits: distance(title, wanted) }))
    .filter(({ isPart, edits }) => isPart || edits <= wanted.length / 3)
    .sort((a, b) => a.edits - b.edits || compareText(a.path, b.path))
    .slice(0, MAX_NEAR)
    .map(({ path }) => path);
}

function reachable({ files }: CorpusContents, control: ControlPlane): string[] {
  return files.filter((path) => !isOffLimits(control, path));
}

/** Makes a name comparable without case, width, accents, spacing, punctuation or emoji. */
function loosely(name: string): string {
  return searchKey(simplifiedName(name).replaceAll('|', ''));
}
