import { addTo } from '../../base/groups';
import { textHash } from '../../base/hash';
import { lazy } from '../../base/lazy';
import { comparablePath, isHidden, joinPath, nameOf, parentOf } from '../../base/paths';
import { listHidden, readHiddenText, saveHidden } from '../hidden-files';
import type { Located, Ports, VaultFiles } from '../ports';
import { GLOB_SIGN, type PathPattern } from './path-patterns';
import type { Prohibition } from './prohibitions';

/*
 * A prohibition whose place is renamed outside Obsidian looks just like one whose place does not exist yet. To tell them
 * apart, each place that a prohibition has been seen to cover is noted in a small file in the hidden folder.
 */

const FOLDER = 'seen-rules';

/** Computers that sync the hidden folder each note their own birth time for a folder. */
const MOST_BIRTHS = 4;
/** Of a name that many notes have, only so many are followed. */
const MOST_PLACES = 20;

/**
 * A folder that is renamed and made anew is known by its birth time, which goes with it. Folders that arrived together
 * share that time, so `twins` counts those outside the rule that had it from the start.
 */
interface NotedPlace {
  readonly file: string;
  readonly path: string;
  readonly birth?: number;
  readonly twins?: number;
}

export interface SeenPlaces {
  /** The prohibitions that had a place which is gone. It may have been renamed, and then lies open under its new name. */
  readonly lost: readonly Prohibition[];
  /** The places noted for each prohibition. */
  readonly noted: ReadonlyMap<Prohibition, readonly string[]>;
  /** The noted folders that have another birth time now, as after a checkout or on another computer. */
  readonly remade: readonly string[];
  /** The files of places that have moved and taken their rule along, and those of old birth times. */
  readonly outdated: readonly string[];
}

export async function loadSeenPlaces(
  { files, isPhone }: Pick<Ports, 'files' | 'isPhone'>,
  prohibitions: readonly Prohibition[],
): Promise<SeenPlaces> {
  const names = prohibitions.length > 0 ? await listHidden(files, FOLDER) : [];
  const vault = listingOf(files);
  const seen = {
    lost: [] as Prohibition[],
    noted: new Map<Prohibition, string[]>(),
    remade: [] as string[],
    outdated: [] as string[],
  };
  for (const rule of prohibitions) {
    const covers = (path: string) => rule.matches(comparablePath(path));
    const [here, gone] = [new Map<string, NotedPlace[]>(), [] as NotedPlace[]];
    for (const place of await readPlaces(files, namesOf(rule, names)))
      if (covers(place.path) && (await kindOf(files, place.path))) addTo(here, place.path, place);
      else gone.push(place);
    // The rule still binds if its route now leads elsewhere, or if the note that it names has moved to another folder.
    const hasMoved = async ({ path }: NotedPlace) =>
      (!covers(path) && (await isAnchored(files, rule))) ||
      (await vault.tree()).files.some(
        (each) => nameOf(each) === nameOf(path) && !here.has(each) && covers(each),
      );
    let isLost = (await Promise.all(gone.map(hasMoved))).includes(false);

    // A phone may give the time of a folder's last change as its birth.
    for (const [path, places] of isPhone ? [] : here) {
      const births = places.filter(({ birth }) => birth !== undefined);
      const now = births.length > 0 ? await files.birthOf(path).catch(() => undefined) : undefined;
      if (now === undefined || births.some(({ birth }) => birth === now)) continue;
      for (const { birth, twins = 0 } of births) isLost ||= (await vault.twinsOf(birth, rule)) > twins;
      seen.remade.push(path);
      if (!isLost)
        gone.push(...births.sort((a, b) => (b.birth ?? 0) - (a.birth ?? 0)).slice(MOST_BIRTHS - 1));
    }
    if (isLost) seen.lost.push(rule);
    else {
      seen.noted.set(rule, [...here.keys()]);
      seen.outdated.push(...gone.map(({ file }) => file));
    }
  }
  return seen;
}

/** Notes the places that are new. The vault is listed only for a new folder, or for a rule whose place may be anywhere. */
export async function notePlaces(
  files: VaultFiles,
  prohibitions: readonly Prohibition[],
  { lost, noted, remade, outdated }: SeenPlaces,
): Promise<void> {
  for (const file of outdated) await files.removeHidden(file);
  const vault = listingOf(files);
  for (const rule of prohibitions.filter((each) => !lost.includes(each))) {
    const known = noted.get(rule) ?? [];
    const places = known.filter((path) => remade.includes(path));
    for (const path of rule.anchors)
      if (!isHidden(path) && !known.includes(path) && (await kindOf(files, path))) places.push(path);
    if (known.length + places.length === 0 && mayBeAnywhere(rule)) {
      const { folders, files: paths } = await vault.tree();
      const covers = (path: string) => path !== '' && rule.matches(comparablePath(path));
      places.push(...[...folders, ...paths].filter((path) => covers(path) && !covers(parentOf(path))));
    }
    for (const path of places.slice(0, MOST_PLACES)) {
      const birth = (await kindOf(files, path)) === 'folder' ? await files.birthOf(path) : undefined;
      const text = birth === undefined ? path : [path, birth, await vault.twinsOf(birth, rule)].join('\n');
      await saveHidden(files, joinPath(FOLDER, prefixOf(rule) + textHash(text)), text);
    }
  }
}

async function readPlaces(files: VaultFiles, names: readonly string[]): Promise<NotedPlace[]> {
  const places = [];
  for (const file of names.map((name) => joinPath(FOLDER, name))) {
    const [path, ...numbers] = (await readHiddenText(files, file))?.split('\n') ?? [];
    const [birth, twins] = numbers.map(Number);
    if (path) places.push({ file, path, birth, twins });
  }
  return places;
}

/** Lists the vault at most once, and only when asked. */
function listingOf(files: VaultFiles) {
  const tree = lazy(() => files.list(''));
  const births = lazy(async () =>
    Promise.all(
      (await tree()).folders.map(async (path) => ({
        path: comparablePath(path),
        birth: await files.birthOf(path).catch(() => undefined),
      })),
    ),
  );
  const twinsOf = async (birth: number | undefined, { matches }: Prohibition) =>
    (await births()).filter((folder) => folder.birth === birth && !matches(folder.path)).length;
  return { tree, twinsOf };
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
function kindOf(files: VaultFiles, path: string): Promise<Located['kind'] | 'unknown'> {
  return files.locate(path).then(
    ({ kind }) => kind,
    () => 'unknown',
  );
}

export async function isAnchored(files: VaultFiles, { anchors }: PathPattern): Promise<boolean> {
  return (await Promise.all(anchors.map((path) => kindOf(files, path)))).some(Boolean);
}
