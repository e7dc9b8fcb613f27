import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { isObject, readJson } from '../../base/json';
import { withValue } from '../../base/json-edit';
import { leavesVault, normalizeVaultPath } from '../../base/paths';
import { dayCount, filledText } from '../../base/validation';
import { checkMapEditable } from '../../vault/config/find-route-map';
import { routeNamed, WRITE_MODES, type Route } from '../../vault/config/route';
import {
  entryNamed,
  normalizeRouteName,
  parseRouteMap,
  RESERVED,
  routesKeyOf,
} from '../../vault/config/route-map';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../commit';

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

/** Adds a route, or changes the fields that differ. Comments, other keys and the other routes stay as they are. */
export const saveRoute = defineOperation({
  name: 'route.save',
  access: 'decide',
  input: z.object({
    name: filledText,
    isNew: z.boolean(),
    path: z.string(),
    write: z.enum(WRITE_MODES),
    staleAfterDays: z.optional(dayCount),
  }),
  run: (context, { isNew, write, staleAfterDays, ...typed }) => {
    const [name, path] = [normalizeRouteName(typed.name), normalizeVaultPath(typed.path)];
    if (leavesVault(path)) throw new SignoffError('refused', (t) => t.files.outside(path));
    if (isNew && (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name) || RESERVED.includes(name)))
      throw new SignoffError('invalid-input', (t) => t.overview.routes.badName(typed.name));
    const edit = (text: string) => {
      const edited = isNew
        ? withNewRoute(text, name, { path, write, staleAfterDays })
        : withChanges(text, name, { path, write, staleAfterDays });
      if (routeNamed(parseRouteMap(edited).map.routes, name)?.write === write) return edited;
      throw new SignoffError('invalid-input', (t) => t.overview.routes.notARoute(path));
    };
    return editMap(context, edit, context.t.overview.routes.saved(name, path, write));
  },
});

export const removeRoute = defineOperation({
  name: 'route.remove',
  access: 'decide',
  input: z.object({ name: filledText }),
  run: (context, { name }) =>
    editMap(
      context,
      (text) => withValue(text, writtenEntry(text, name).keys, undefined),
      context.t.overview.routes.removed(name),
    ),
});

type Fields = Pick<Route, 'path' | 'write' | 'staleAfterDays'>;

function withNewRoute(text: string, name: string, fields: Fields): string {
  const { value } = readJson(text);
  const root = isObject(value) ? value : {};
  const key = routesKeyOf(root);
  // In a flat map, routes sit beside the user's other keys, so the name may clash with one of those.
  if (entryNamed(text, name) || (key === undefined && name in root))
    throw new SignoffError('conflict', (t) => t.overview.routes.nameTaken(name));
  return withValue(text, key === undefined ? [name] : [key, name], fields);
}

/** Rewrites only the fields that changed, because the path in the file may hold a date pattern that must survive. */
function withChanges(text: string, name: string, fields: Fields): string {
  const { keys, value } = writtenEntry(text, name);
  const route = routeNamed(parseRouteMap(text).map.routes, name);
  const changes = Object.entries(fields).filter(([key, wanted]) => route?.[key as keyof Fields] !== wanted);
  if (changes.length === 0) return text;
  if (typeof value === 'string')
    return withValue(text, keys, { path: value, ...Object.fromEntries(changes) });
  return changes.reduce((edited, [key, wanted]) => withValue(edited, [...keys, key], wanted), text);
}

function writtenEntry(text: string, name: string) {
  const entry = entryNamed(text, name);
  if (entry) return entry;
  throw new SignoffError('not-found', (t) =>
    t.control.noSuchRoute(
      name,
      parseRouteMap(text).map.routes.map((route) => route.name),
    ),
  );
}

async function editMap(context: Context, edit: (text: string) => string, summary: string): Promise<void> {
  const { mapPath, problem } = context.control;
  checkMapEditable(problem);
  if (!mapPath) throw new SignoffError('not-found', (t) => t.dialogs.routes.none);
  await editLogged(context, mapPath, edit, { action: 'route.repoint', summary });
}
