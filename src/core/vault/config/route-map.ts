import * as z from 'zod/mini';
import {
  isObject,
  locateInJson,
  readJson,
  withStandardKeys,
  type JsonObject,
  type TextProblem,
} from '../../base/json';
import { leavesVault, normalizeVaultPath } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import { check, dayCount, filledText, type FieldProblem } from '../../base/validation';
import { readDatedPath } from './dated-path';
import { MAX_GLOB_LENGTH } from './exclusions';
import { isMachinePath, isMetadata, mayBeMetadata } from './flat-map';
import { policySchema, type Policy } from './policy';
import { ROUTE_KINDS, routeKindOf, WRITE_MODES, type Route } from './route';

export const ROUTE_MAP_NAME = 'routes.json';
export const ROUTE_MAP_VERSION = 1;

export interface RouteMap {
  readonly routes: readonly Route[];
  /** Routes whose path leads out of the vault. They grant nothing. */
  readonly outside: readonly Route[];
  readonly exclude: readonly string[];
  readonly policy: Policy;
}

export const EMPTY_ROUTE_MAP: RouteMap = { routes: [], outside: [], exclude: [], policy: {} };

export const RESERVED = ['version', 'routes', 'exclude', 'policy'];

const enumIgnoringCase = <const T extends readonly string[]>(values: T) =>
  z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(values));

const routeSchema = z.looseObject({
  path: z.string(),
  write: z._default(enumIgnoringCase(WRITE_MODES), 'propose'),
  kind: z.catch(z.optional(enumIgnoringCase(ROUTE_KINDS)), undefined),
  format: z.optional(filledText),
  staleAfterDays: z.optional(dayCount),
});

/**
 * Parses a route map. After a problem it still holds every part that could be read, so that records and logs can be
 * found.
 */
export function parseRouteMap(text: string): { map: RouteMap; problem?: TextProblem } {
  const json = readJson(text);
  const problems: FieldProblem[] = [];
  const read = <T>(keys: string[], schema: z.ZodMiniType<T>, value: unknown): T | undefined => {
    const checked = check(schema, value);
    for (const { keys: inner, cause } of checked.problems ?? []) {
      problems.push({ keys: [...keys, ...inner], cause });
    }
    return checked.value;
  };

  const root = withOwnKeys(read([], z.looseObject({}), json.value) ?? {});
  if (typeof root.version === 'number' && root.version > ROUTE_MAP_VERSION) {
    const { version } = root;
    problems.push({ keys: ['version'], cause: (t) => t.control.newerMap(version) });
  }
  read([], z.object({ routes: z.optional(z.looseObject({})) }), root);

  const routes: Route[] = [];
  const outside: Route[] = [];
  for (const { name, keys, value } of routeEntries(isObject(json.value) ? json.value : {})) {
    const written = read(keys, routeSchema, typeof value === 'string' ? { path: value } : value);
    if (!written) continue;
    // A path that was saved in another encoding would silently protect nothing.
    if (written.path.includes('\ufffd')) problems.push({ keys, cause: (t) => t.records.notText });
    const { write, kind, format, staleAfterDays } = written;
    const route = {
      name: normalizeRouteName(name),
      path: normalizeVaultPath(written.path),
      write,
      kind,
      format,
      staleAfterDays,
    };
    if (leavesVault(route.path) || isMachinePath(written.path)) outside.push(route);
    else
      routes.push(
        routeKindOf(route) === 'daily' ? { ...route, ...readDatedPath(route.path, format) } : route,
      );
  }
  const exclude = typeof root.exclude === 'string' ? [root.exclude] : root.exclude;
  const map = {
    routes,
    outside,
    exclude: read([], z.object({ exclude: z.optional(z.array(z.string())) }), { exclude })?.exclude ?? [],
    policy: read([], z.object({ policy: z.optional(policySchema) }), root)?.policy ?? {},
  };

  const long = map.exclude.findIndex((pattern) => pattern.length > MAX_GLOB_LENGTH);
  if (long >= 0)
    problems.push({ keys: ['exclude', long], cause: (t) => t.input.tooLong('exclude', MAX_GLOB_LENGTH) });

  const [first] = problems;
  return {
    map,
    problem: json.problem ?? (first && { ...locateInJson(text, first.keys), cause: first.cause }),
  };
}

/** Gives the JSON keys that lead to a route's path, for an edit that changes nothing else. */
export function keysOfRoutePath(text: string, name: string): string[] | undefined {
  const entry = entryNamed(text, name);
  return entry && (typeof entry.value === 'string' ? entry.keys : [...entry.keys, 'path']);
}

/**
 * Gives a route's path as the file spells it. `isDoubtful` means that the entry may be no route, so its path need not
 * exist.
 */
export function writtenRoute(text: string, name: string): { path: string; isDoubtful: boolean } | undefined {
  const { keys, value } = entryNamed(text, name) ?? {};
  const path = isObject(value) ? value.path : value;
  if (typeof path !== 'string') return undefined;
  return { path, isDoubtful: keys?.length === 1 && path === value && mayBeMetadata(name, path) };
}

export function entryNamed(text: string, name: string) {
  const { value } = readJson(text);
  return routeEntries(isObject(value) ? value : {}).find((each) => normalizeRouteName(each.name) === name);
}

export function normalizeRouteName(name: string): string {
  return toComposed(name).trim().toLowerCase();
}

/** Gives the key that holds the routes, or undefined for a flat map. */
export function routesKeyOf(root: JsonObject): string | undefined {
  return ['routes', ...Object.keys(root)].find(
    (key) => key.toLowerCase() === 'routes' && isNested(key, root[key]),
  );
}

/**
 * Whether a value is a section of the map. In other letter case, a reserved name such as `Policy` is a route if it has
 * a `path`.
 */
function isNested(key: string, value: unknown): value is JsonObject {
  return isObject(value) && (RESERVED.includes(key) || !('path' in withStandardKeys(value, ['path'])));
}

function withOwnKeys(root: JsonObject): JsonObject {
  const { policy, exclude } = withStandardKeys(root, RESERVED);
  const isPolicy = isNested('policy' in root ? 'policy' : '', policy);
  return {
    ...root,
    ...(isPolicy && { policy: withStandardKeys(policy, Object.keys(policySchema.shape)) }),
    ...(Array.isArray(exclude) && { exclude }),
  };
}

function routeEntries(root: JsonObject): { name: string; keys: string[]; value: unknown }[] {
  const key = routesKeyOf(root);
  const entries = Object.entries(key === undefined ? root : (root[key] as JsonObject))
    .filter(([name]) => !/^(?:\$|\/\/|_comment)/.test(name))
    .map(([name, value]) => ({
      name,
      keys: key === undefined ? [name] : [key, name],
      value: isObject(value) ? withStandardKeys(value, Object.keys(routeSchema.shape)) : value,
    }));
  if (key !== undefined) return entries;
  // In a flat map, anything that does not look like a route is the person's own data.
  return entries
    .filter(({ name }) => !RESERVED.includes(name))
    .filter(({ name, value }) =>
      typeof value === 'string'
        ? !isMetadata(normalizeRouteName(name), value.trim())
        : isObject(value) && ('path' in value || 'write' in value),
    );
}
