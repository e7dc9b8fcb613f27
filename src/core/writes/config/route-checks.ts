import { SignoffError } from '../../base/errors';
import { comparablePath, extensionOf, isMarkdown, isWithin } from '../../base/paths';
import { readProperties } from '../../markdown/properties/read-properties';
import { readOwnership, type Ownership } from '../../vault/config/ownership';
import { GLOB_SIGN, pathPattern } from '../../vault/config/path-patterns';
import { entryPattern } from '../../vault/config/prohibitions';
import { routeKindOf, routeNamed, type Route } from '../../vault/config/route';
import { isScriptName } from '../../vault/config/scripts';
import { isAnchored } from '../../vault/config/seen-places';
import {
  isInSystemFolder,
  isSystemRoute,
  placesAt,
  routedHome,
  systemFoldersOf,
  type SystemFolders,
} from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { likelyNewPath } from '../../vault/layout/likely-new-path';
import { patternFreePartOf } from '../../vault/layout/placeholders';
import { hasOwnProperties, isScheduleNote } from '../../vault/own-note';

/* What an edit of one route must not do. `routes` are always those of the map as the edit would leave it. */

/** Refuses to take a route away from a folder that holds the product's files. */
export async function checkKeepsRecords(
  context: Context,
  name: string,
  routes: readonly Route[],
  folders: SystemFolders,
): Promise<void> {
  if (!isSystemRoute(name)) return;
  const { control, files } = context;
  const from = routeNamed(control.routes, name)?.path;
  if (from === undefined || from === routeNamed(routes, name)?.path) return;
  if (name === 'signoff' && folders.signoff !== routedHome(routes))
    refuse((t) => t.overview.routes.holdsHome(folders.signoff));

  // The folders that set-up watched are left out, since they are read only so that a mistake hides nothing.
  const { places: kept } = systemFoldersOf(routes, { path: folders.signoff, dropFolders: [] });
  const isLost = (path: string) =>
    placesAt(control.folders, path).some(
      ({ store, path: folder }) =>
        (name === 'signoff' || store === name) &&
        !kept.some((place) => place.store === store && isWithin(folder, place.path)),
    );
  for (const path of (await files.list(from)).files.filter(isLost)) {
    if (await isStored(context, path))
      refuse((t) => t.overview.routes.holdsRecords(name, path, folders[name]));
  }
}

async function isStored({ control, files }: Context, path: string): Promise<boolean> {
  if (!isMarkdown(path)) return extensionOf(path) === 'json' && isInSystemFolder(control.folders, path);
  const text = (await files.read(path).catch(() => null)) ?? '';
  const isAmongSchedules = placesAt(control.folders, path).some(({ store }) => store === 'schedules');
  return hasOwnProperties(text) || (isAmongSchedules && isScheduleNote(readProperties(text).properties));
}

/** Refuses to remove a route that an entry of the ownership table needs, by its name or to be read as a place. */
export function checkUnusedByTable({ control }: Context, name: string, routes: readonly Route[]): void {
  if (!control.instructions) return;
  const { body, path } = control.instructions;
  const kept = entriesOf(readOwnership(body, routes));
  const needed = entriesOf(control).find(
    ({ agent, text }) =>
      routeNamed(control.routes, text.split(':')[0] ?? '')?.name === name ||
      !kept.some((each) => each.agent === agent && each.text === text),
  );
  if (needed) refuse((t) => t.overview.routes.namedInTable(needed.text, needed.agent, path));
}

/** Refuses a new route whose name would turn a Never cell from the place that it now means to another. */
export async function checkKeepsNeverRules(context: Context, route: Route): Promise<void> {
  const { control, files, vaultName } = context;
  for (const { agent, text, isProse } of control.never) {
    if (isProse || !routeNamed([route], text) || isWithin(route.name, comparablePath(route.path))) continue;
    const file = control.instructions?.path ?? '';
    if (await isAnchored(files, entryPattern(control.routes, text, vaultName)))
      refuse((t) => t.overview.routes.shadowsNever(text, agent, file));
  }
}

function entriesOf({ owners, never }: Ownership): { agent: string; text: string }[] {
  return [
    ...never.filter(({ isProse }) => !isProse),
    ...owners.flatMap(({ agent, writes }) => writes.map((text) => ({ agent, text }))),
  ];
}

/** Refuses a route that would apply to nothing, which is how a typing error leaves a folder open. */
export async function checkMatches({ files, vaultName }: Context, route: Route): Promise<void> {
  const { name, path, write } = route;
  const isMadeOnDemand = isSystemRoute(name) || ['archive', 'scratch'].includes(routeKindOf(route) ?? '');
  if (isMadeOnDemand || (await files.locate(path)).kind) return;
  const isGlob = GLOB_SIGN.test(path);
  if (isGlob && isScriptName(path) && (await files.locate(patternFreePartOf(path))).kind) return;
  if (isGlob && write === 'free') refuse((t) => t.overview.routes.globGrantsNothing(path));

  const tree = await files.list('');
  const { matches } = pathPattern(path, vaultName);
  const isReadAsPattern = isGlob || write === 'none';
  if (isReadAsPattern && [...tree.folders, ...tree.files].map(comparablePath).some(matches)) return;
  const meant = tree.files.includes(`${path}.md`) ? `${path}.md` : likelyNewPath(path, tree, () => true);
  refuse((t) => t.overview.routes.matchesNothing(path, meant));
}

function refuse(phrase: SignoffError['phrase']): never {
  throw new SignoffError('invalid-input', phrase);
}
