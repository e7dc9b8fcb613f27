import { textHash } from '../../base/hash';
import { lazy } from '../../base/lazy';
import { comparablePath, isHidden, joinPath, nameOf, parentOf } from '../../base/paths';
import { listHidden, readHiddenText, saveHidden } from '../hidden-files';
import type { VaultFiles } from '../ports';
import { GLOB_SIGN, type PathPattern } from './path-patterns';
import type { Prohibition } from './prohibitions';

/*
 * A prohibition whose place is renamed outside Obsidian looks just like one whose place does not exist yet. To tell them
 * apart, each place that a prohibition has been seen to cover is noted in a small file in the hidden folder.
 */

const FOLDER = 'seen-rules';

/** Of a name that many notes have, only so many are followed. */
const MOST_PLACES = 20;

export interface SeenPlaces {
  /** The prohibitions that had a place which is gone. It may have been renamed, and then lies open under its new name. */
  readonly lost: readonly Prohibition[];
  /** The places noted for each prohibition. */
  readonly noted: ReadonlyMap<Prohibition, readonly string[]>;
  /** The files of places that have moved, and taken their rule along. */
  readonly outdated: readonly string[];
}

export async function loadSeenPlaces(
  files: VaultFiles,
  prohibitions: readonly Prohibition[],
): Promise<SeenPlaces> {
  const names = prohibitions.length > 0 ? await listHidden(files, FOLDER) : [];
  const tree = lazy(() => files.list(''));
  const seen = {
    lost: [] as Prohibition[],
    noted: new Map<Prohibition, string[]>(),
    outdated: [] as string[],
  };
  for (const rule of prohibitions) {
    const covers = (path: string) => rule.matches(comparablePath(path));
    const [here, gone] = [[] as string[], new Map<string, string>()];
    for (const name of namesOf(rule, names)) {
      const path = await readHiddenText(files, joinPath(FOLDER, name));
      if (path && covers(path) && (await placeExists(files, path))) here.push(path);
      else if (path) gone.set(name, path);
    }
    // The rule still binds if its route now leads elsewhere, or if the note that it names has moved to another folder.
    const hasMoved = async (path: string) =>
      (!covers(path) && (await isAnchored(files, rule))) ||
      (await tree()).files.some(
        (each) => nameOf(each) === nameOf(path) && !here.includes(each) && covers(each),
      );
    if ((await Promise.all([...gone.values()].map(hasMoved))).includes(false)) seen.lost.push(rule);
    else {
      seen.noted.set(rule, here);
      seen.outdated.push(...gone.keys());
    }
  }
  return seen;
}

/** Notes the places that are new. The vault is listed only for a rule that has none yet, and may have one anywhere. */
export async function notePlaces(
  files: VaultFiles,
  prohibitions: readonly Prohibition[],
  { lost, noted, outdated }: SeenPlaces,
): Promise<void> {
  for (const name of outdated) await files.removeHidden(joinPath(FOLDER, name));
  const tree = lazy(() => files.list(''));
  for (const rule of prohibitions.filter((each) => !lost.includes(each))) {
    const known = noted.get(rule) ?? [];
    const places = [];
    for (const path of rule.anchors)
      if (!isHidden(path) && !known.includes(path) && (await placeExists(files, path))) places.push(path);
    if (known.length + places.length === 0 && mayBeAnywhere(rule)) {
      const { folders, files: paths } = await tree();
      const covers = (path: string) => path !== '' && rule.matches(comparablePath(path));
      places.push(...[...folders, ...paths].filter((path) => covers(path) && !covers(parentOf(path))));
    }
    for (const path of places.slice(0, MOST_PLACES))
      await saveHidden(files, joinPath(FOLDER, prefixOf(rule) + textHash(path)), path);
  }
}

export async function forgetPlaces(files: VaultFiles, rule: Prohibition): Promise<void> {
  for (const name of namesOf(rule, await listHidden(files, FOLDER)))
    await files.removeHidden(joinPath(FOLDER, name));
}

/** A link, a note's name or a sentence. A glob's matches come and go by design, and a word such as `sudo` is seldom a note. */
function mayBeAnywhere({ source, text, anchors }: Prohibition): boolean {
  if (GLOB_SIGN.test(text)) return false;
  return source === 'never' ? !/^[a-z -]*$/.test(text) : anchors.length === 0 && source === 'exclude';
}

function namesOf(rule: Prohibition, names: readonly string[]): string[] {
  const prefix = prefixOf(rule);
  return names.filter((name) => name.startsWith(prefix));
}

/** A route that is pointed elsewhere counts as a new rule. */
function prefixOf({ source, text, anchors }: Prohibition): string {
  return `${textHash(JSON.stringify([source, text, source === 'route' && anchors]))}-`;
}

/** A path that cannot be located is a symlink out of the vault, or cannot be read. Either way it is there. */
function placeExists(files: VaultFiles, path: string): Promise<boolean> {
  return files.locate(path).then(
    ({ kind }) => kind !== undefined,
    () => true,
  );
}

export async function isAnchored(files: VaultFiles, { anchors }: PathPattern): Promise<boolean> {
  return (await Promise.all(anchors.map((path) => placeExists(files, path)))).includes(true);
}
