import { comparablePath, isMarkdown, isWithin, normalizeVaultPath, parentOf } from '../../base/paths';
import type { VaultTree } from '../../markdown/note-index';
import { mayBeMetadata } from '../../vault/config/flat-map';
import { GLOB_SIGN } from '../../vault/config/path-patterns';
import { isControlFile } from '../../vault/config/rights';
import {
  isDaysInRoot,
  isStricter,
  routeKindOf,
  routeNamed,
  routesHolding,
  type Route,
} from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { meaningOf } from '../../vault/layout/folder-meanings';
import { guessRoutes, handoffsFolderOf, suggestRouteName, usualWrite } from '../../vault/layout/guess-routes';
import { missingRoute, USUAL_ROUTES, withoutExcluded } from '../../vault/layout/usual-routes';
import { instructionsIn, mentionsOf, textOf } from './mentions';
import { findRulePlaces } from './rule-places';
import type { Starter } from './starters/starter';

/* The routes that set-up proposes: those of "Agents write and I can undo", which `askingFirst` turns into "Ask me first". */

/** A sentence about archiving, up to the folder that it says to move notes to. */
const ARCHIVED_TO =
  /(?:\barchiv\w*|\bretire\w*|归档|歸檔|lưu trữ)[^.。\n]{0,60}?(?:\b(?:to|into|in|under|vào)\s+|[到至]\s*)`([^`\n]+\/)`/gi;

export async function routesForNewMap(
  context: Context,
  tree: VaultTree,
  starter?: Starter,
): Promise<Route[]> {
  const { control } = context;
  const fromStarter = starter?.routes ?? [];
  const guessed = guessRoutes(tree, control.obsidian).filter(
    ({ name, path }) => !fromStarter.some((route) => route.name === name || route.path === path),
  );
  // If records or logs predate set-up, keep their folder so that they are still found.
  const routes = [...fromStarter, ...guessed].filter(
    ({ name }) => name !== 'signoff' || !tree.folders.includes(control.folders.signoff),
  );
  const home: Route = { name: 'signoff', path: control.folders.signoff, write: 'propose' };
  const completed = (await wantedRoutes(context, tree, routes)).reduce(
    // A guessed name gives way to the one that the product knows the place by.
    (all, route) => [...all.filter((each) => each.path !== route.path || fromStarter.includes(each)), route],
    routes,
  );
  return withRulesGuarded(context, tree, routeNamed(completed, 'signoff') ? completed : [...completed, home]);
}

/** For a map that leaves open how agents may write. Its names and paths stay. */
export async function routesForOpenMap(context: Context, tree: VaultTree): Promise<Route[]> {
  const paths = new Set([...tree.files, ...tree.folders].map(comparablePath));
  const isPlace = ({ name, path }: Route) =>
    paths.has(comparablePath(path)) || !(GLOB_SIGN.test(path) || mayBeMetadata(name, path));
  const routes = context.control.routes.map((route) =>
    context.control.unanswered.includes(route.name) && isPlace(route)
      ? { ...route, write: usualWrite(route) }
      : route,
  );
  const added = (await wantedRoutes(context, tree, routes)).map(({ name, path, write }) => {
    const around = routesHolding(routes, path).find((route) => !isDaysInRoot(route));
    // A second name for a place gets the rule of the first, and no new route opens a part of one that has its rule.
    const isRuled =
      around &&
      (around.path === path ||
        (!context.control.unanswered.includes(around.name) && isStricter(around.write, write)));
    return { name, path, write: isRuled ? around.write : write };
  });
  return withRulesGuarded(context, tree, [...routes, ...added]);
}

export function askingFirst(route: Route): Route {
  if (route.write === 'none') return route;
  return {
    ...route,
    write: 'propose',
    ...(route.write === 'create' && !routeKindOf(route) && { kind: 'raw' }),
  };
}

/** The routes that the product and the instructions need, and that are not there yet. */
async function wantedRoutes(context: Context, whole: VaultTree, given: readonly Route[]): Promise<Route[]> {
  const { control } = context;
  const tree = withoutExcluded(whole, control);
  const routes = [...given];
  const want = (route: Route) => {
    const isClosed = routesHolding(routes, route.path).some(({ write }) => write === 'none');
    if (!routeNamed(routes, route.name) && !isClosed) routes.push(route);
  };
  const instructions = (await Promise.all(instructionsIn(tree).map((path) => textOf(context, path)))).join(
    '\n',
  );

  const { dailyFolder = '', dailyFormat: format } = control.obsidian;
  want({ name: 'daily', path: dailyFolder, write: 'append', ...(format && { format }) });
  want({ name: 'archive', path: archiveIn(instructions, tree), write: 'propose' });
  const handoffs = handoffsFolderOf(routes, tree, control.obsidian);
  if (handoffs) want({ name: 'handoffs', path: handoffs, write: 'propose' });
  for (const name of USUAL_ROUTES) want(missingRoute(name, tree, routes));
  for (const path of tree.files.filter((each) => parentOf(each) === '' && isMarkdown(each))) {
    const isRouted = routesHolding(routes, path).some((route) => route.path !== '');
    if (isRouted || isControlFile(control, path) || mentionsOf(instructions, path, '').length === 0) continue;
    const route = { name: suggestRouteName(path, routes) || 'note', path, write: 'free' } as const;
    want({ ...route, write: usualWrite(route) });
  }
  return routes.slice(given.length);
}

/** The instructions may name an archive that is not made yet, or one that its name does not show to be one. */
function archiveIn(instructions: string, { folders }: VaultTree): string {
  const named = [...instructions.matchAll(/`([^`\n]+)`/g)]
    .map(([, path = '']) => path)
    .filter((path) => path.includes('/') && meaningOf(normalizeVaultPath(path)) === 'archive');
  const movedTo = [...instructions.matchAll(ARCHIVED_TO)].map(([, path = '']) => path);
  const path = [...named, ...movedTo].find(
    (each) => /^[\p{L}\p{N}_][^*{}<>:]*$/u.test(each) && !each.includes('..'),
  );
  return path
    ? normalizeVaultPath(path)
    : (folders.find((each) => !each.includes('/') && meaningOf(each) === 'archive') ?? 'Archive');
}

async function withRulesGuarded(context: Context, tree: VaultTree, routes: Route[]): Promise<Route[]> {
  return (await findRulePlaces(context, tree)).reduce(withGuarded, routes);
}

/** Makes changes at a path need approval, with a route of its own only if that takes one. */
function withGuarded(routes: readonly Route[], path: string): Route[] {
  const guarded = routes.map((route) => (isWithin(route.path, path) ? askingFirst(route) : route));
  const [around] = routesHolding(guarded, path).filter((route) => route.path !== '');
  if (!around || around.write === 'propose' || around.write === 'none') return guarded;
  return [...guarded, { name: suggestRouteName(path, routes), path, write: 'propose' }];
}
