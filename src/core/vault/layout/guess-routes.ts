import { compareText, isMarkdown, isTextFile, isWithin, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import type { ObsidianSettings } from '../config/obsidian-settings';
import { ROUTE_KINDS, routeKindOf, routeNamed, type Route, type WriteMode } from '../config/route';
import { RESERVED as MAP_KEYS } from '../config/route-map';
import { DEFAULT_HOME, SYSTEM_ROUTES } from '../config/system-folders';
import { bareName, meaningOf, type FolderMeaning } from './folder-meanings';
import { mayBeAgents, USUAL_ROUTES } from './usual-routes';

type Rule = Pick<Route, 'write' | 'staleAfterDays'> & { readonly maxDepth: number };

const FOLDER_RULES: Partial<Record<FolderMeaning, Rule>> = {
  daily: { write: 'append', maxDepth: 3 },
  // Templates can hold code that plugins run, and an archive is for keeping.
  templates: { write: 'propose', maxDepth: 3 },
  archive: { write: 'propose', maxDepth: 3 },
  raw: { write: 'create', maxDepth: 2 },
  scratch: { write: 'free', maxDepth: 2 },
  logs: { write: 'append', maxDepth: 2 },
  inbox: { write: 'free', staleAfterDays: 14, maxDepth: 2 },
  // No age limit, since such a folder also holds each project's reports and references.
  work: { write: 'free', maxDepth: 2 },
  system: { write: 'propose', maxDepth: 1 },
  handoffs: { write: 'propose', maxDepth: 4 },
};

const NOTE_RULES: Partial<Record<FolderMeaning, Rule>> = {
  index: { write: 'free', maxDepth: 1 },
  logs: { write: 'append', maxDepth: 1 },
  home: { write: 'free', maxDepth: 1 },
  overview: { write: 'free', maxDepth: 1 },
  now: { write: 'free', staleAfterDays: 14, maxDepth: 1 },
  inbox: { write: 'free', staleAfterDays: 14, maxDepth: 1 },
  hot_memory: { write: 'free', maxDepth: 1 },
  board: { write: 'free', staleAfterDays: 7, maxDepth: 2 },
  canonical: { write: 'propose', maxDepth: 3 },
};

/** Route names that mean something to the product. A folder of job applications must not become the `jobs` route. */
const RESERVED: readonly string[] = [...SYSTEM_ROUTES, ...['log', 'startup', 'canonical'], ...ROUTE_KINDS];

/** A quick first test, since in a vault without routes the health check guesses them on every run. */
const MAY_BE_KEY_NOTE = /^[^/]*(?:\/[^/]*)?$|canonical/i;

/** Suggests routes from a vault's folders, key notes and Obsidian settings. Every path in them exists. */
export function guessRoutes(tree: VaultTree, settings: ObsidianSettings): Route[] {
  const routes: Route[] = [];
  const add = (wanted: string, route: Omit<Route, 'name'>, isMeant = true) => {
    if (routes.some(({ path }) => path === route.path)) return;
    const name = freeName(
      isMeant || !RESERVED.includes(wanted) ? wanted : `${wanted}_notes`,
      route.path,
      routes,
    );
    const kind = ROUTE_KINDS.find(
      (each) => each === wanted && name !== wanted && (isMeant || each === 'logs'),
    );
    routes.push({ name, ...route, ...(kind && { kind }) });
  };
  const folders = byDepth(tree.folders.filter((folder) => !isWithin(folder, DEFAULT_HOME)));
  const notes = byDepth(tree.files.filter((path) => MAY_BE_KEY_NOTE.test(path) && isMarkdown(path)));
  const attachmentFolders = topFoldersOfAttachments(tree.files);

  const { dailyFolder, dailyFormat: format, templatesFolder } = settings;
  const hasDaysInRoot = notes.some((path) => /^\d{4}-\d\d-\d\d\.md$/.test(path));
  if (dailyFolder ? folders.includes(dailyFolder) : hasDaysInRoot || format) {
    add('daily', { path: dailyFolder ?? '', write: 'append', ...(format && { format }) });
  }
  if (templatesFolder && folders.includes(templatesFolder))
    add('templates', { path: templatesFolder, write: 'propose' });

  const inRoot = notes.flatMap((path) => (depthOf(path) === 1 && meaningOf(path)) || []);
  const isWiki = inRoot.includes('index') && inRoot.includes('logs');
  const isInsideKind = (path: string) =>
    routes.some((route) => route.path !== '' && routeKindOf(route) && isWithin(path, route.path));
  for (const path of folders.filter((folder) => depthOf(folder) <= 4)) {
    const meaning = meaningOf(path);
    // In a wiki, the agent files its reports in `meta`, and its summaries of the raw sources in `wiki/sources`.
    const isAgents = (isWiki && bareName(path) === 'meta') || /^wiki\/sources$/i.test(path);
    // Among the person's own notes, a handover may as well be that of a house or a post.
    const isPersons = meaning === 'handoffs' && !mayBeAgents(path) && !/handoffs$/.test(bareName(path));
    const rule = meaning && !isAgents && !isPersons && FOLDER_RULES[meaning];
    if (rule && depthOf(path) <= rule.maxDepth && !isInsideKind(path)) {
      // A folder called Logs may be about anything, so it does not become the route for the product's log.
      add(meaning === 'work' ? bareName(path) : meaning, routeAt(path, rule), meaning !== 'logs');
    } else if (depthOf(path) === 1 && !attachmentFolders.has(path)) {
      add(bareName(path) || 'notes', { path, write: 'free' }, false);
    }
  }
  const handoffs = routes.find((route) => route.name === 'handoffs');
  const jobs =
    handoffs &&
    folders.find((path) => parentOf(path) === parentOf(handoffs.path) && meaningOf(path) === 'jobs');
  if (jobs) add('jobs', { path: jobs, write: 'propose' });

  for (const path of notes) {
    const meaning = meaningOf(path);
    const rule = meaning && NOTE_RULES[meaning];
    if (!rule) continue;
    const depth = depthOf(path) - (bareName(parentOf(path)) === 'wiki' ? 1 : 0);
    if (depth <= rule.maxDepth && !isInsideKind(path)) {
      add(meaning === 'logs' ? 'log' : meaning, routeAt(path, rule));
    } else if (
      meaning === 'index' &&
      routes.some((route) => route.write === 'create' && route.path === parentOf(path))
    ) {
      // Raw sources stay as they are, but their index has to list each new one.
      add(meaning, routeAt(path, rule));
    }
  }
  return routes.sort((a, b) => compareText(a.path, b.path));
}

/** The folder in which agents leave handoffs, by a route's name or else by its own. */
export function handoffsFolderOf(
  routes: readonly Route[],
  tree: VaultTree,
  settings: ObsidianSettings,
): string | undefined {
  const isForHandoffs = ({ name, path }: Route) =>
    meaningOf(name) === 'handoffs' && path !== '' && !isTextFile(path);
  return [routeNamed(routes, 'handoffs') ?? [], routes, guessRoutes(tree, settings)]
    .flat()
    .find(isForHandoffs)?.path;
}

/** The map's own keys cannot name a route. */
const NEVER_SUGGESTED = [...RESERVED, ...MAP_KEYS, ...USUAL_ROUTES];

/** Suggests a name for a new route that is free, and that means nothing to the product. */
export function suggestRouteName(path: string, routes: readonly Route[]): string {
  const name = bareName(path);
  if (name === '') return name;
  const wanted = NEVER_SUGGESTED.includes(name) ? `${name}_notes` : name;
  let free = wanted;
  for (let count = 2; routeNamed(routes, free); count++) free = `${wanted}_${count}`;
  return free;
}

/** How set-up lets agents write in a route that the person has made, by its name or else by its place. */
export function usualWrite({ name, path }: Route): WriteMode {
  if (name !== 'logs' && [...SYSTEM_ROUTES, 'startup', 'canonical'].includes(name)) return 'propose';
  const rules = isMarkdown(path) ? NOTE_RULES : FOLDER_RULES;
  const [meaning] = [meaningOf(name), meaningOf(path)].filter((each) => each && rules[each]);
  return (meaning && rules[meaning]?.write) ?? (path === '' ? 'propose' : 'free');
}

function routeAt(path: string, { write, staleAfterDays }: Rule): Omit<Route, 'name'> {
  return { path, write, ...(staleAfterDays && { staleAfterDays }) };
}

function freeName(wanted: string, path: string, routes: readonly Route[]): string {
  const isFree = (name: string) => !routes.some((route) => route.name === name);
  const qualified = `${bareName(parentOf(path))}_${wanted}`.replace(/^_/, '');
  let name =
    [wanted, bareName(path)].find((each) => isFree(each) && (each === wanted || !RESERVED.includes(each))) ??
    qualified;
  for (let count = 2; !isFree(name); count++) name = `${qualified}_${count}`;
  return name;
}

function topFoldersOfAttachments(files: readonly string[]): Set<string> {
  const holdsNotes = new Map<string, boolean>();
  for (const path of files) {
    const top = path.slice(0, Math.max(0, path.indexOf('/')));
    if (!holdsNotes.get(top)) holdsNotes.set(top, /\.(?:md|canvas|base)$/i.test(path));
  }
  return new Set([...holdsNotes.keys()].filter((top) => !holdsNotes.get(top)));
}

function depthOf(path: string): number {
  return path.split('/').length;
}

function byDepth(paths: readonly string[]): string[] {
  return paths
    .map((path) => ({ path, depth: depthOf(path) }))
    .sort((a, b) => a.depth - b.depth || compareText(a.path, b.path))
    .map(({ path }) => path);
}
