import { textHash } from '../../base/hash';
import { lazy } from '../../base/lazy';
import { comparablePath, isHidden, joinPath, nameOf, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import { listHidden, readHiddenText, saveHidden } from '../hidden-files';
import type { Located, VaultFiles } from '../ports';
import {
  inNewFolders,
  namesGone,
  readSample,
  sampleOf,
  sampleText,
  whereabouts,
  type NameSample,
} from './name-sample';
import { GLOB_SIGN, type PathPattern } from './path-patterns';
import type { Prohibition } from './prohibitions';

/*
 * A prohibition whose place is renamed outside Obsidian looks just like one whose place does not exist yet. To tell them
 * apart, each place that a prohibition has been seen to cover is noted in a small file in the hidden folder.
 */

const FOLDER = 'seen-rules';

/** Of a name that many notes have, only so many are followed. */
const MOST_PLACES = 20;

interface NotedPlace {
  readonly file: string;
  readonly path: string;
  /** Only a folder has one. */
  readonly sample?: NameSample;
}

export interface SeenPlaces {
  /** The prohibitions whose place may have been renamed, and then lies open under its new name. */
  readonly lost: readonly Prohibition[];
  /** The places noted for each prohibition. */
  readonly noted: ReadonlyMap<Prohibition, readonly string[]>;
  /** The noted folders whose files have changed. */
  readonly changed: readonly string[];
  /** Their files, and those of places that have moved and taken their rule along. */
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
    changed: [] as string[],
    outdated: [] as string[],
  };
  for (const rule of prohibitions) {
    const places = await readPlaces(files, namesOf(rule, names));
    const here = new Set<string>();
    for (const { path } of places) if (isPlaceOf(rule, path) && (await kindOf(files, path))) here.add(path);
    const states = [];
    for (const place of places)
      states.push(
        await (here.has(place.path)
          ? stateOfPresent(files, tree, rule, place)
          : stateOfGone(files, tree, rule, place, here)),
      );
    if (states.includes('lost')) {
      seen.lost.push(rule);
      continue;
    }
    seen.noted.set(rule, [...here]);
    for (const [at, { file, path }] of places.entries()) {
      if (states[at] === 'outdated') seen.outdated.push(file);
      if (states[at] === 'outdated' && here.has(path)) seen.changed.push(path);
    }
  }
  return seen;
}

type State = 'kept' | 'outdated' | 'lost';
type Listing = () => Promise<VaultTree>;

/** A rename leaves the old name in place if something makes it anew, or Git keeps it for an ignored file. */
async function stateOfPresent(
  files: VaultFiles,
  tree: Listing,
  rule: Prohibition,
  { path, sample }: NotedPlace,
): Promise<State> {
  // Listing a folder at every call is worth it only where its text could leak.
  if (!sample || (rule.source !== 'exclude' && sample.count > 0)) return 'kept';
  const { files: inside, locked } = await files.list(path).catch(() => ({ files: [], locked: [path] }));
  if (locked?.length) return 'kept';
  const gone = namesGone(sample, inside);
  if (gone.length === 0)
    return Math.abs(inside.length - sample.count) > sample.count / 4 ? 'outdated' : 'kept';
  const { elsewhere, inNewFolder } = whereabouts(sample, gone, outsideOf(rule, await tree()));
  // One note of several may have been taken out on purpose.
  const isMost = (count: number) => count * 2 >= sample.names.length;
  if (inNewFolder > 1 || (inNewFolder > 0 && isMost(1)) || (elsewhere > 1 && isMost(elsewhere)))
    return 'lost';
  // A sync renames a folder file by file, and a new sample would forget that the first has left.
  return inNewFolder > 0 ? 'kept' : 'outdated';
}

/** A folder that is only deleted, or not synced, opens nothing. It stays noted, since its files may yet arrive elsewhere. */
async function stateOfGone(
  files: VaultFiles,
  tree: Listing,
  rule: Prohibition,
  { path, sample }: NotedPlace,
  here: ReadonlySet<string>,
): Promise<State> {
  // The rule still binds if its route now leads elsewhere, or if the note that it names has moved to another folder.
  const hasMoved =
    (!isPlaceOf(rule, path) && (await isAnchored(files, rule))) ||
    (await tree()).files.some(
      (each) => nameOf(each) === nameOf(path) && !here.has(each) && covers(rule, each),
    );
  if (hasMoved) return 'outdated';
  if (!sample) return 'lost';
  const outside = outsideOf(rule, await tree());
  // Without names nothing shows where it went. An empty folder is then forgotten, or any made later would pass for it.
  if (sample.names.length === 0)
    return sample.count > 0 || inNewFolders(sample, outside.files).length > 0 ? 'lost' : 'outdated';
  const { elsewhere, inNewFolder } = whereabouts(sample, sample.names, outside);
  return inNewFolder > 0 || elsewhere * 2 > sample.names.length ? 'lost' : 'kept';
}

/** Notes the places that are new or have changed. The vault is listed only for such a folder, or for a rule whose place may be anywhere. */
export async function notePlaces(
  files: VaultFiles,
  prohibitions: readonly Prohibition[],
  { lost, noted, changed, outdated }: SeenPlaces,
): Promise<void> {
  const tree = lazy(() => files.list(''));
  const written = new Set<string>();
  for (const rule of prohibitions.filter((each) => !lost.includes(each))) {
    const known = noted.get(rule) ?? [];
    const places = known.filter((path) => changed.includes(path));
    for (const path of rule.anchors)
      if (!isHidden(path) && !known.includes(path) && (await kindOf(files, path))) places.push(path);
    if (known.length + places.length === 0 && mayBeAnywhere(rule)) {
      const { folders, files: paths } = await tree();
      places.push(
        ...[...folders, ...paths].filter((path) => covers(rule, path) && !covers(rule, parentOf(path))),
      );
    }
    for (const path of places.slice(0, MOST_PLACES)) {
      const isFolder = (await kindOf(files, path)) === 'folder';
      const sample = isFolder && sampleOf((await files.list(path)).files, outsideOf(rule, await tree()));
      const text = [path, ...(sample ? sampleText(sample) : [])].join('\n');
      const file = joinPath(FOLDER, prefixOf(rule) + textHash(text));
      await saveHidden(files, file, text);
      written.add(file);
    }
  }
  for (const file of outdated) if (!written.has(file)) await files.removeHidden(file);
}

async function readPlaces(files: VaultFiles, names: readonly string[]): Promise<NotedPlace[]> {
  const places = [];
  for (const file of names.map((name) => joinPath(FOLDER, name))) {
    const [path, ...rest] = (await readHiddenText(files, file))?.split('\n') ?? [];
    if (path) places.push({ file, path, sample: readSample(rest) });
  }
  return places;
}

function covers({ matches }: Prohibition, path: string): boolean {
  return path !== '' && matches(comparablePath(path));
}

/** A glob's fixed folder counts too. */
function isPlaceOf(rule: Prohibition, path: string): boolean {
  return covers(rule, path) || rule.anchors.includes(path);
}

function outsideOf(rule: Prohibition, { files, folders }: VaultTree): VaultTree {
  const isOutside = (path: string) => !covers(rule, path);
  return { files: files.filter(isOutside), folders: folders.filter(isOutside) };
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
