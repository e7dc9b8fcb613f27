import { memoizeWeakly } from '../../base/lazy';
import { comparablePath, isWithin, joinPath } from '../../base/paths';
import { routeNamed, type Route } from './route';

export const DEFAULT_HOME = 'Signoff';

const STORES = ['jobs', 'handoffs', 'proposals', 'schedules', 'undo', 'logs'] as const;
export type StoreName = (typeof STORES)[number];

/** The route names that say where the product keeps its own files. */
export const SYSTEM_ROUTES = ['signoff', ...STORES] as const;
export type SystemRoute = (typeof SYSTEM_ROUTES)[number];

/** A folder from which one store is read. */
export interface Place {
  readonly store: StoreName;
  readonly path: string;
  /** Whether the person keeps files here too. The product's own are then known by their name or their properties. */
  readonly isShared: boolean;
}

/** Where the product writes each kind of file. It makes a folder when it first has something to put there. */
export interface SystemFolders extends Readonly<Record<SystemRoute, string>> {
  /** The `signoff` folder, and then the one that the map names, if that is another. */
  readonly homes: readonly string[];
  /** Every folder that is read, so that no change to the map hides what is stored. */
  readonly places: readonly Place[];
}

/** What the list that set-up left says, where that was found. */
export interface FoundHome {
  readonly path: string;
  readonly dropFolders: readonly string[];
}

export function isSystemRoute(name: string): name is SystemRoute {
  return SYSTEM_ROUTES.some((each) => each === name);
}

export function routedHome(routes: readonly Route[]): string {
  return folderRoute(routes, 'signoff')?.path ?? DEFAULT_HOME;
}

export function systemFoldersOf(routes: readonly Route[], found?: FoundHome): SystemFolders {
  const routed = routedHome(routes);
  const signoff = found?.path ?? routed;
  const homes = [...new Set([signoff, routed])];
  const written = { signoff } as Record<SystemRoute, string>;
  const places: Place[] = [];
  const add = (store: StoreName, path: string, isShared: boolean) => {
    if (!places.some((place) => place.store === store && place.path === path))
      places.push({ store, path, isShared });
  };

  for (const store of STORES) {
    for (const home of homes) add(store, joinPath(home, store), false);
    const route = folderRoute(routes, store);
    written[store] = route && !isPersons(route) ? route.path : joinPath(signoff, store);
    if (!route) continue;
    add(store, route.path, isPersons(route) || store === 'logs');
    add(store, movedAlong(route.path, routed, signoff), true);
  }
  // The map may be missing, or no longer name a folder in which set-up told agents to drop their files.
  const unnamed = (found?.dropFolders ?? []).filter((path) => !places.some((place) => place.path === path));
  for (const path of unnamed) for (const store of ['jobs', 'handoffs'] as const) add(store, path, true);
  return { ...written, homes, places };
}

function folderRoute(routes: readonly Route[], name: SystemRoute): Route | undefined {
  const route = routeNamed(routes, name);
  // A route such as `"logs": "log.md"` names the person's own log, which the product never writes to.
  return route?.path && !/\.(?:md|jsonl?|txt|log)$/i.test(route.path) ? route : undefined;
}

/** A folder in which agents may write is the person's, and its route has one of our names only by chance. */
function isPersons({ write }: Route): boolean {
  return write !== 'propose' && write !== 'none';
}

/** Where a folder is if it moved with the home: when `A/Signoff` is found at `B/Signoff`, `A/Jobs` is at `B/Jobs`. */
function movedAlong(path: string, oldHome: string, newHome: string): string {
  const [from, to] = [oldHome.split('/'), newHome.split('/')];
  while (from.length > 1 && from.at(-1) === to.at(-1)) for (const names of [from, to]) names.pop();
  const old = from.join('/');
  return oldHome !== newHome && path !== old && isWithin(path, old)
    ? joinPath(...to, path.slice(old.length + 1))
    : path;
}

/** Every folder from which a store is read. */
export function foldersOf({ places }: SystemFolders, store: StoreName): string[] {
  return places.flatMap((place) => (place.store === store ? place.path : []));
}

/** The innermost places that hold a path. There are several if stores share a folder. */
export function placesAt({ homes, places }: SystemFolders, path: string): Place[] {
  const holding = places.filter((place) => isWithin(path, place.path));
  const around = [...holding.map((place) => place.path), ...homes.filter((home) => isWithin(path, home))];
  const innermost = Math.max(...around.map(({ length }) => length));
  return holding.filter((place) => place.path.length === innermost);
}

/** Whether a path is in a folder that the product only shares with the person. */
export function isInSharedFolder(folders: SystemFolders, path: string): boolean {
  return mayHoldOwnFiles(folders, path) && !isInSystemFolder(folders, path);
}

/** The homes and every place. */
export function allFolders({ homes, places }: SystemFolders): string[] {
  return [...homes, ...places.map(({ path }) => path)];
}

const LISTS = ['health', 'drops', 'paused', 'audit', 'finished', 'source-checks'];

type Home = Pick<SystemFolders, 'signoff'>;

export function dismissalsFolder({ signoff }: Home): string {
  return joinPath(signoff, 'health');
}

export function dropsFolder({ signoff }: Home): string {
  return joinPath(signoff, 'drops');
}

export function sourceChecksFolder({ signoff }: Home): string {
  return joinPath(signoff, 'source-checks');
}

export function pausesFolder({ signoff }: Home): string {
  return joinPath(signoff, 'paused');
}

/** Finished records go here, where nothing that looks for open work has to read them. */
export function finishedFolder({ signoff }: Home): string {
  return joinPath(signoff, 'finished');
}

/** A log note's path below its folder: the month, and then the day, the agent and the device. */
const OWN_LOG = /^(\d{4}-\d\d)\/\1-\d\d [^/]+ [a-z\d]{8}\.md$/;

/**
 * Whether the path alone shows a file to be among the product's records, logs and lists. The rest of its home may be
 * the person's.
 */
export function isInSystemFolder(folders: SystemFolders, path: string): boolean {
  const comparable = comparablePath(path);
  const { closed, shared } = comparableFolders(folders);
  return (
    closed.some((folder) => isWithin(comparable, folder)) ||
    shared.some(
      (place) =>
        place.store === 'logs' &&
        isWithin(comparable, place.path) &&
        OWN_LOG.test(comparable.slice(place.path.length + 1)),
    )
  );
}

/** Whether a path is in any folder that the product reads, shared or not. `store` narrows that to one store's. */
export function mayHoldOwnFiles(folders: SystemFolders, path: string, store?: StoreName): boolean {
  const { closed, shared } = comparableFolders(folders);
  const wanted = store
    ? foldersOf(folders, store).map(comparablePath)
    : [...closed, ...shared.map((place) => place.path)];
  const comparable = comparablePath(path);
  return wanted.some((folder) => isWithin(comparable, folder));
}

/** Kept, because the tests above run on every file of the vault. */
const comparableFolders = memoizeWeakly(({ homes, places }: SystemFolders) => ({
  closed: [
    ...places.flatMap(({ path, isShared }) => (isShared ? [] : path)),
    ...homes.flatMap((home) => LISTS.map((list) => joinPath(home, list))),
  ].map(comparablePath),
  shared: places.flatMap((place) => (place.isShared ? { ...place, path: comparablePath(place.path) } : [])),
}));
