import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { withValue } from '../../base/json-edit';
import { joinPath, leavesVault, normalizeVaultPath } from '../../base/paths';
import { dayCount, filledText } from '../../base/validation';
import { splitDatedPath } from '../../vault/config/dated-path';
import { findSystemFolders } from '../../vault/config/find-home';
import { checkMapEditable } from '../../vault/config/find-route-map';
import { routeKindOf, routeNamed, WRITE_MODES } from '../../vault/config/route';
import { normalizeRouteName, parseRouteMap, RESERVED, writtenRoute } from '../../vault/config/route-map';
import { isSystemRoute } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../commit';
import { withoutRoute, withRoute, withWrite, writtenEntry } from './map-edits';
import { checkKeepsNeverRules, checkKeepsRecords, checkMatches, checkUnusedByTable } from './route-checks';

export const listRoutes = defineOperation({
  name: 'route.list',
  access: 'read',
  input: z.object({}),
  run: async ({ control: { problem, mapPath, routes } }) => {
    // A broken map would give an incomplete, misleading list.
    checkMapEditable(problem);
    return {
      routeMap: mapPath,
      routes: routes.map(({ name, path, write }) => ({ route: name, path, write })),
    };
  },
});

const fieldsSchema = z.object({
  path: z.string(),
  write: z.enum(WRITE_MODES),
  staleAfterDays: z.optional(dayCount),
});

type Fields = z.output<typeof fieldsSchema>;

const FIELDS = ['path', 'write', 'staleAfterDays'] as const;

/**
 * Adds a route or, given the route as it was `shown` to the person, changes the fields that they changed. Comments,
 * other keys and the other routes stay as they are.
 */
export const saveRoute = defineOperation({
  name: 'route.save',
  access: 'decide',
  input: z.extend(fieldsSchema, { name: filledText, shown: z.optional(fieldsSchema) }),
  run: async (context, { shown, ...typed }) => {
    const { control } = context;
    const [name, path] = [normalizeRouteName(typed.name), normalizeVaultPath(typed.path)];
    const fields = { path, write: typed.write, staleAfterDays: typed.staleAfterDays };
    if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
    if (!shown) checkNewName(typed.name);

    await editRouteInMap(context, name, async (text) => {
      const edited = shown ? withChanges(text, name, shown, fields) : withRoute(text, { name, ...fields });
      const route = routeNamed(parseRouteMap(edited).map.routes, name);
      if (!route) throw new SignoffError('invalid-input', (t) => t.overview.routes.notARoute(path));
      if (route.path !== routeNamed(control.routes, name)?.path) await checkMatches(context, route);
      if (!shown) await checkKeepsNeverRules(context, route);
      return { edited, summary: (t) => t.overview.routes.saved(name, route.path, route.write) };
    });
  },
});

export const removeRoute = defineOperation({
  name: 'route.remove',
  access: 'decide',
  input: z.object({ name: filledText, shown: fieldsSchema }),
  run: (context, { name, shown }) =>
    editRouteInMap(context, name, async (text) => {
      const edited = withoutRoute(text, name);
      checkAsShown(text, name, shown, FIELDS);
      checkUnusedByTable(context, name, parseRouteMap(edited).map.routes);
      return { edited, summary: (t) => t.overview.routes.removed(name) };
    }),
});

function checkNewName(typed: string): void {
  const name = normalizeRouteName(typed);
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name) || RESERVED.includes(name))
    throw new SignoffError('invalid-input', (t) => t.overview.routes.badName(typed));
  if (isSystemRoute(name)) throw new SignoffError('invalid-input', (t) => t.overview.routes.systemName(name));
}

/** Rewrites only the fields that the person changed, since the others may have changed in the file meanwhile. */
function withChanges(text: string, name: string, shown: Fields, fields: Fields): string {
  const { keys, value } = writtenEntry(text, name);
  const changed = FIELDS.filter((key) => fields[key] !== shown[key]);
  if (changed.length === 0) return text;
  checkAsShown(text, name, shown, changed);
  const wanted = { ...fields, path: withDatePattern(text, name, fields.path) };
  const changes = changed.map((key) => [key, wanted[key]] as const);
  if (changed.join() === 'write') return withWrite(text, name, fields.write);
  if (typeof value === 'string')
    return withValue(text, keys, { path: value, ...Object.fromEntries(changes) });
  return changes.reduce((edited, [key, each]) => withValue(edited, [...keys, key], each), text);
}

function checkAsShown(text: string, name: string, shown: Fields, keys: readonly (keyof Fields)[]): void {
  const route = routeNamed(parseRouteMap(text).map.routes, name);
  if (keys.some((key) => route?.[key] !== shown[key]))
    throw new SignoffError('conflict', (t) => t.overview.routes.changedMeanwhile(name));
}

/** A daily route is shown as its folder, so a new folder gets the date pattern that the old one had in the file. */
function withDatePattern(text: string, name: string, path: string): string {
  const route = routeNamed(parseRouteMap(text).map.routes, name);
  if (!route || routeKindOf(route) !== 'daily' || splitDatedPath(path)) return path;
  const written = normalizeVaultPath(writtenRoute(text, name)?.path ?? '');
  return joinPath(path, splitDatedPath(written)?.pattern ?? '');
}

/** Makes a logged edit of one route, unless that would hide any of the product's files. */
export async function editRouteInMap(
  context: Context,
  name: string,
  edit: (text: string) => Promise<{ edited: string; summary: Phrase }>,
): Promise<void> {
  const { control, files } = context;
  const { mapPath } = control;
  checkMapEditable(control.problem);
  if (!mapPath) throw new SignoffError('not-found', (t) => t.dialogs.routes.none);
  const text = (await files.readForEdit(mapPath)) ?? '';
  const { edited, summary } = await edit(text);
  const { routes } = parseRouteMap(edited).map;
  const folders = await findSystemFolders(files, routes, mapPath);
  await checkKeepsRecords(context, name, routes, folders);

  const replace = (current: string) => {
    if (current !== text) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(mapPath));
    return edited;
  };
  // This edit is logged where the log will be afterwards.
  const after = { ...context, control: { ...control, folders } };
  await editLogged(after, mapPath, replace, { action: 'route.repoint', summary });
}
