import { addTo } from '../../base/groups';
import { lazy, memoize } from '../../base/lazy';
import { isMarkdown, nameOf, parentOf, titleOf } from '../../base/paths';
import { toPlainForms } from '../../base/text/normalize';
import type { Note, NoteIndex, VaultTree } from '../../markdown/note-index';
import type { PathTest } from '../../vault/config/path-patterns';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import { isCommonName } from '../../vault/layout/likely-new-path';
import {
  isMisspelling,
  isNear,
  marksIn,
  mayBeMisspelled,
  numbersIn,
  simplifiedName,
} from '../../vault/layout/similar-names';
import type { ClassifiedNote } from './inbound-links';

const PLACEHOLDER = /\{\{|<%|\$\{|<[^<>]+>|(?:^|\/)(?:\.\.\.|…)$/;
/** Words that are put in brackets only to show what a link looks like, as in "Follow [[backlinks]]". */
const SHOWS_SYNTAX =
  /^(?:(?:wiki|back|cross)?[ -]?link(?:s|ed|ing)?|double[ -]brackets|(?:note|page|file)[ _-]?(?:name|title)|双链|雙鏈|双向链接|雙向連結|liên kết)$/i;
const DOT_FOLDER = /(?:^|\/)(?:\.[\w-][^/]*|node_modules)\//;

export type DeadLinkTest = (target: string, source: string) => boolean;

/**
 * Makes a test of whether an unresolved link really leads nowhere, and not just to a place that the index cannot see.
 */
export function deadLinkTest(index: VaultTree, isDateName: (link: string) => boolean): DeadLinkTest {
  const folders = lazy(() => new Set(index.folders));
  const withoutExtension = lazy(() => new Set(index.files.filter((path) => !nameOf(path).includes('.'))));
  return (target, source) => {
    if (isDateName(target) || PLACEHOLDER.test(target) || SHOWS_SYNTAX.test(target)) return false;
    // Obsidian resolves no link to a file such as `LICENSE`, although it is there.
    const bare = withoutExtension();
    if (bare.size > 0 && (bare.has(target) || bare.has(follow(parentOf(source), target) ?? ''))) return false;
    // `[[Projects]]` asks for a note even beside a folder of that name; `[x](Projects/)` means the folder.
    if (!target.includes('/')) return !/^\.\.?$/.test(target);
    const places = [follow('', target), follow(parentOf(source), target)];
    if (DOT_FOLDER.test(target) || places[1] === undefined) return false;
    return !places.some((path) => path === '' || (path !== undefined && folders().has(path)));
  };
}

/** Resolves a relative path against a folder. Returns undefined when it climbs out of the vault. */
export function follow(folder: string, path: string): string | undefined {
  const segments = folder === '' ? [] : folder.split('/');
  for (const segment of path.split('/')) {
    if (segment !== '..' && segment !== '.' && segment !== '') segments.push(segment);
    else if (segment === '..' && segments.pop() === undefined) return undefined;
  }
  return segments.join('/');
}

export interface LikelyTarget {
  readonly path: string;
  /**
   * What shows it: the same name in another spelling or folder, an alias, a name that is one slip away, or only the same
   * words.
   */
  readonly by: 'name' | 'alias' | 'slip' | 'words';
}

/** Keeps the cost linear. Where this many names start or end alike, a near one proves little anyway. */
const MAX_COMPARISONS = 40;
const EDGE_LENGTH = 3;
/** Obsidian shows these without their extension, but a link needs it. */
const NOTE_LIKE = /\.(?:canvas|base|excalidraw)$/;

/** Paths by normalized name, but in `byStem` by the very name. `byEdge` holds normalized names, by their first and by their last letters. */
type Lookups = Record<'byName' | 'byAlias' | 'byStem' | 'byEdge', Map<string, string[]>>;

interface Names {
  readonly checkedNotes: readonly ClassifiedNote[];
  readonly index: NoteIndex;
  readonly isIgnored: PathTest;
  readonly conflictCopies: ReadonlyMap<string, string>;
}

/** Finds what an unresolved link was meant to reach, where one file is clearly the best answer. */
export type LikelyTargetFinder = (target: string) => LikelyTarget | undefined;

export interface NameLookups {
  readonly likelyTargetOf: LikelyTargetFinder;
  /** Whether several files have nearly the name that a link has. */
  readonly isAmbiguous: (target: string) => boolean;
  /** Maps a note to another of its folder whose name differs only in spacing, punctuation or letter case. */
  readonly namesakes: ReadonlyMap<string, string>;
}

export async function lookUpNames(context: Context, names: Names): Promise<NameLookups> {
  const lookups = await lookupsOf(context, names);
  const { byName, byAlias, byStem } = lookups;
  const namedLike = (name: string) =>
    (byName.get(simplifiedName(name)) ?? []).filter((path) => numbersIn(nameOf(path)) === numbersIn(name));
  const likelyTargetOf = memoize((written) => {
    const target = written.replaceAll('\\', '/');
    const name = nameOf(target);
    const ofStem = byStem.get(name);
    // A canvas that has the very name is a better answer than a note that nearly has it. One that nearly has it is none.
    if (ofStem && name === target) return theOne(ofStem, 'name');
    const sameName = namedLike(name);
    if (sameName.length > 0) {
      const closest = closestByFolder(sameName, target);
      return theOne(closest, marksIn(nameOf(closest[0] ?? '')) === marksIn(name) ? 'name' : 'words');
    }
    const aliased = byAlias.get(aliasKey(target));
    if (aliased) return theOne(aliased, 'alias');
    return ofStem ? theOne(ofStem, 'name') : theOne(misspelledAs(name, lookups), 'slip');
  });
  const isAmbiguous = (target: string) => namedLike(nameOf(target)).length > 1;
  return { likelyTargetOf, isAmbiguous, namesakes: namesakesIn(byName) };
}

/** Lists the files that a note's dead links were probably meant to reach. */
export function meantBy({ likelyTargetOf }: NameLookups, { unresolved }: Note): string[] {
  return Object.keys(unresolved).flatMap((target) => likelyTargetOf(target)?.path ?? []);
}

/** The first of such notes counts as the original, and has no entry. */
function namesakesIn(byName: Lookups['byName']): Map<string, string> {
  const namesakes = new Map<string, string>();
  byName.forEach((paths) => {
    if (paths.length < 2) return;
    const firsts = new Map<string, string>();
    for (const path of paths.filter(isMarkdown).sort()) {
      const key = `${parentOf(path)}/${numbersIn(nameOf(path))}/${marksIn(nameOf(path))}`;
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, path);
      else namesakes.set(path, first);
    }
  });
  return namesakes;
}

async function lookupsOf(
  context: Context,
  { checkedNotes, index, isIgnored, conflictCopies }: Names,
): Promise<Lookups> {
  const lookups: Lookups = { byName: new Map(), byAlias: new Map(), byStem: new Map(), byEdge: new Map() };
  const { byName, byAlias, byStem, byEdge } = lookups;
  await inSlices(context, 'checking', checkedNotes, (notes) => {
    for (const { note, kind } of notes) {
      if (kind === 'templates') continue;
      addName(byName, simplifiedName(titleOf(note.path)), note.path);
      if (note.properties.aliases)
        for (const alias of aliasesOf(note)) addName(byAlias, aliasKey(alias), note.path);
    }
  });
  // An alias that is another note's title leaves it open which of them a link means.
  await inSlices(context, 'checking', byAlias.size > 0 ? checkedNotes : [], (notes) => {
    for (const { note } of notes) {
      const { title } = note.properties;
      if (typeof title === 'string') byAlias.get(aliasKey(title))?.push(note.path);
    }
  });
  // Attachments are left out of the search for misspellings, since different pictures often have nearly equal names.
  await inSlices(context, 'checking', [...byName.keys()], (names) => {
    for (const name of names) {
      if (mayBeMisspelled(name)) for (const edge of edgesOf(name)) addName(byEdge, edge, name);
    }
  });
  await inSlices(context, 'checking', index.files, (paths) => {
    for (const path of paths) {
      if (path.endsWith('.md') || conflictCopies.has(path) || isIgnored(path)) continue;
      if (!index.notes.has(path)) addName(byName, simplifiedName(nameOf(path)), path);
      if (NOTE_LIKE.test(path)) addName(byStem, nameOf(path).replace(NOTE_LIKE, ''), path);
    }
  });
  return lookups;
}

function misspelledAs(name: string, { byName, byEdge }: Lookups): string[] {
  const simplified = simplifiedName(name);
  const found: string[] = [];
  if (!mayBeMisspelled(simplified) || isCommonName(name)) return found;
  for (const edge of edgesOf(simplified)) {
    const others = byEdge.get(edge);
    if (!others || others.length > MAX_COMPARISONS) continue;
    for (const other of others) {
      if (!isNear(simplified, other)) continue;
      found.push(...(byName.get(other) ?? []).filter((path) => isMisspelling(name, titleOf(path))));
    }
  }
  return found;
}

function addName(lookup: Map<string, string[]>, key: string, value: string): void {
  if (key !== '') addTo(lookup, key, value);
}

/** Aliases are many and loosely chosen, so their words must be the link's: a film's "Tik Tok" is not the app TikTok. */
function aliasKey(name: string): string {
  const simplified = simplifiedName(name);
  const words = toPlainForms(name)
    .toLowerCase()
    .match(/[a-z]+/g);
  return simplified && `${simplified}/${words?.join() ?? ''}`;
}

function aliasesOf({ properties: { aliases } }: Note): string[] {
  if (typeof aliases === 'string') return aliases.split(',');
  return Array.isArray(aliases) ? aliases.filter((alias) => typeof alias === 'string') : [];
}

/** One slip of the finger nearly always leaves either the start or the end of a name as it was. */
function edgesOf(simplified: string): string[] {
  return [`${simplified.slice(0, EDGE_LENGTH)}/`, `/${simplified.slice(-EDGE_LENGTH)}`];
}

function closestByFolder(paths: readonly string[], target: string): readonly string[] {
  const folderOf = (path: string) => simplifiedName(path.split('/').at(-2) ?? '');
  if (!target.includes('/')) return paths;
  // `..` names no folder, and must not pass for the vault's root.
  const inSameFolder = paths.filter((path) => folderOf(path) !== '' && folderOf(path) === folderOf(target));
  return inSameFolder.length > 0 || isCommonName(nameOf(target)) ? inSameFolder : paths;
}

function theOne(paths: readonly string[], by: LikelyTarget['by']): LikelyTarget | undefined {
  const [path] = paths;
  return path !== undefined && paths.every((other) => other === path) ? { path, by } : undefined;
}
