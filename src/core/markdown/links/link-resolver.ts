import { addTo } from '../../base/groups';
import { compareText, nameOf, parentOf } from '../../base/paths';
import { isRelative } from './link-syntax';

/** Gives the file that a link leads to, or null. `linkpath` is decoded and composed, without subpath or label. */
export type LinkResolver = (linkpath: string, sourcePath: string) => string | null;

interface Candidate {
  readonly path: string;
  readonly lowerPath: string;
}

/**
 * Chooses among `files` as Obsidian's `getFirstLinkpathDest` is known to: ignoring case, the exact path
 * from the root, else a match under the source's folder, else the shortest path. Where Obsidian's
 * choice is unstable, the link's own letter case and then code-unit order decide.
 */
export function createLinkResolver(files: readonly string[]): LinkResolver {
  const byName = groupByName(files);
  const byTitle = uniqueTitles(byName);
  const matchesByLinkpath = new Map<string, readonly Candidate[]>();

  return (linkpath, sourcePath) => {
    if (linkpath === '') return sourcePath;
    const titled = byTitle[linkpath];
    if (titled !== undefined) return titled;
    const path = isRelative(linkpath) ? applyRelative(linkpath, parentOf(sourcePath)) : linkpath;
    let matches = matchesByLinkpath.get(path);
    if (!matches) matchesByLinkpath.set(path, (matches = matchesOf(path, byName)));
    if (matches.length < 2) return matches[0]?.path ?? null;
    // Here and for the suffix below, Obsidian compares plain strings, whatever the folder boundaries.
    const folder = parentOf(sourcePath).toLowerCase();
    return (matches.find(({ lowerPath }) => lowerPath.startsWith(folder)) ?? matches[0])?.path ?? null;
  };
}

function groupByName(files: readonly string[]): Map<string, Candidate[]> {
  const byName = new Map<string, Candidate[]>();
  for (const path of files) {
    const lowerPath = path.toLowerCase();
    addTo(byName, nameOf(lowerPath), { path, lowerPath });
  }
  return byName;
}

/**
 * Most links give the exact title of a note whose name no other file has, which one look-up settles. A `Map` takes twice
 * as long, since it compares keys that are slices of other strings slowly.
 */
function uniqueTitles(byName: ReadonlyMap<string, Candidate[]>): Record<string, string> {
  const byTitle = Object.create(null) as Record<string, string>;
  byName.forEach((sameName, name) => {
    const path = sameName.length === 1 ? sameName[0]?.path : undefined;
    if (!path?.endsWith('.md')) return;
    const title = nameOf(path).slice(0, -'.md'.length);
    if (!title.includes('.') || !byName.has(name.slice(0, -'.md'.length))) byTitle[title] = path;
  });
  return byTitle;
}

/** Lists the files that a link may mean, best first. The caller then prefers one under the linking note's folder. */
function matchesOf(linkpath: string, byName: ReadonlyMap<string, Candidate[]>): Candidate[] {
  const name = nameOf(linkpath).toLowerCase();
  const extension = name.includes('.') && byName.has(name) ? '' : '.md';
  const candidates = byName.get(name + extension) ?? [];
  if (candidates.length < 2 && !linkpath.includes('/')) return candidates;

  const isRooted = linkpath.startsWith('/');
  const written = (isRooted ? linkpath.slice(1) : linkpath) + extension;
  const wanted = written.toLowerCase();
  const endingSo = candidates.filter(({ lowerPath }) => lowerPath.endsWith(wanted));
  const exact = endingSo.filter(({ lowerPath }) => lowerPath === wanted);
  return (isRooted || exact.length > 0 ? exact : endingSo).sort(
    (a, b) =>
      a.path.length - b.path.length ||
      Number(b.path.endsWith(written)) - Number(a.path.endsWith(written)) ||
      compareText(a.path, b.path),
  );
}

function applyRelative(linkpath: string, folder: string): string {
  const segments = folder === '' ? [] : folder.split('/');
  for (const segment of linkpath.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}
