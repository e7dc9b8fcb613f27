import type { Note } from '../notes/note-index';
import { isMarkdown, nameOf } from '../vault/paths';
import { lazy } from './lazy';
import { isCommonName } from './likely-place';
import { foldName, isMisspelling, numbersIn } from './similar-names';
import type { VaultState } from './vault-state';

export interface LikelyTarget {
  readonly path: string;
  readonly isAlias: boolean;
}

/** Keeps the cost linear. Where this many names start or end alike, a near one proves little anyway. */
const MAX_COMPARISONS = 40;
const SHORTEST_MISSPELLED = 5;

type Lookup = Map<string, string[]>;

/** Finds what an unresolved link was meant to reach, where one file is clearly the best answer. */
export function likelyTargetFinder(state: VaultState): (target: string) => LikelyTarget | undefined {
  const lookups = lazy(() => lookupsOf(state));
  const answers = new Map<string, LikelyTarget | undefined>();

  const find = (target: string): LikelyTarget | undefined => {
    const { byName, byAlias, byEdge } = lookups();
    const name = nameOf(target.replaceAll('\\', '/'));
    const folded = foldName(name);
    const sameName = byName.get(folded)?.filter((path) => numbersIn(nameOf(path)) === numbersIn(name));
    if (sameName?.length) return theOne(closestByFolder(sameName, target), false);
    const aliased = byAlias.get(foldName(target));
    if (aliased) return theOne(aliased, true);
    const near = edgesOf(folded)
      .map((edge) => byEdge.get(edge) ?? [])
      .filter((names) => names.length <= MAX_COMPARISONS)
      .flat()
      .filter((other) => Math.abs(other.length - folded.length) <= 1)
      .flatMap((other) => byName.get(other) ?? [])
      .filter((path) => isMisspelling(name, linkNameOf(path)));
    return theOne(near, false);
  };
  return (target) => {
    if (!answers.has(target)) answers.set(target, find(target));
    return answers.get(target);
  };
}

function lookupsOf({ judged, index, control, conflictCopies }: VaultState) {
  const byName: Lookup = new Map();
  const byAlias: Lookup = new Map();
  const byEdge: Lookup = new Map();
  for (const { note, kind } of judged) {
    if (kind === 'templates') continue;
    addTo(byName, foldName(linkNameOf(note.path)), note.path);
    for (const alias of aliasesOf(note)) addTo(byAlias, foldName(alias), note.path);
  }
  // Attachments come after this, because a nearly equal name is how one tells two pictures apart.
  for (const name of byName.keys()) for (const edge of edgesOf(name)) addTo(byEdge, edge, name);
  for (const path of index.files) {
    if (index.notes.has(path) || conflictCopies.has(path) || control.isIgnored(path)) continue;
    addTo(byName, foldName(nameOf(path)), path);
  }
  return { byName, byAlias, byEdge };
}

function addTo(lookup: Lookup, key: string, value: string): void {
  const values = lookup.get(key);
  if (values) values.push(value);
  else if (key !== '') lookup.set(key, [value]);
}

function linkNameOf(path: string): string {
  return isMarkdown(path) ? nameOf(path).slice(0, -'.md'.length) : nameOf(path);
}

function aliasesOf({ properties: { aliases } }: Note): string[] {
  if (typeof aliases === 'string') return aliases.split(',');
  return Array.isArray(aliases) ? aliases.filter((alias) => typeof alias === 'string') : [];
}

/** One slip of the finger leaves either the start or the end of a name as it was. */
function edgesOf(folded: string): string[] {
  if (folded.length < SHORTEST_MISSPELLED) return [];
  const length = Math.min(8, (folded.length >> 2) + 1);
  return [`${folded.slice(0, length)}/`, `/${folded.slice(-length)}`];
}

function closestByFolder(paths: readonly string[], target: string): readonly string[] {
  const folderOf = (path: string) => foldName(path.split('/').at(-2) ?? '');
  if (!target.includes('/')) return paths;
  const inSameFolder = paths.filter((path) => folderOf(path) === folderOf(target));
  return inSameFolder.length > 0 || isCommonName(nameOf(target)) ? inSameFolder : paths;
}

function theOne(paths: readonly string[], isAlias: boolean): LikelyTarget | undefined {
  const [path] = paths;
  return path !== undefined && paths.every((other) => other === path) ? { path, isAlias } : undefined;
}
