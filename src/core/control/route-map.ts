import * as z from 'zod/mini';
import { isObject, locateInJson, readJson, type JsonObject, type TextProblem } from '../text/json';
import { check, dayCount, filledText, type FieldProblem } from '../validation';
import { leavesVault, tidyPath } from '../vault/paths';
import { readDatedPath } from './dated-path';
import { MAX_GLOB_LENGTH } from './exclusions';
import { isMachinePath, isMetadata, mayBeMetadata } from './flat-map';
import { policySchema, type Policy } from './policy';
import { kindOf, ROUTE_KINDS, WRITE_MODES, type Route } from './route';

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

const RESERVED = ['version', 'routes', 'exclude', 'policy'];

const caseless = <const T extends readonly string[]>(values: T) =>
  z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(values));

const routeSchema = z.looseObject({
  path: z.string(),
  write: z._default(caseless(WRITE_MODES), 'propose'),
  kind: z.catch(z.optional(caseless(ROUTE_KINDS)), undefined),
  format: z.optional(filledText),
  staleAfterDays: z.optional(dayCount),
});

/** After a problem the map still holds every part that could be read, so that records and logs can be found. */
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

  const root = read([], z.looseObject({}), json.value) ?? {};
  if (typeof root.version === 'number' && root.version > ROUTE_MAP_VERSION) {
    const { version } = root;
    problems.push({ keys: ['version'], cause: (t) => t.control.newerMap(version) });
  }
  read([], z.object({ routes: z.optional(z.looseObject({})) }), root);

  const routes: Route[] = [];
  const outside: Route[] = [];
  for (const { name, keys, value } of routeEntries(root)) {
    const written = read(keys, routeSchema, typeof value === 'string' ? { path: value } : value);
    if (!written) continue;
    const { write, kind, format, staleAfterDays } = written;
    const route = { name: foldName(name), path: tidyPath(written.path), write, kind, format, staleAfterDays };
    if (leavesVault(route.path) || isMachinePath(written.path)) outside.push(route);
    else routes.push(kindOf(route) === 'daily' ? { ...route, ...readDatedPath(route.path, format) } : route);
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

/** Where a route's path stands in the file, for an edit that changes nothing else. */
export function keysOfRoutePath(text: string, name: string): string[] | undefined {
  const entry = entryNamed(text, name);
  return entry && (typeof entry.value === 'string' ? entry.keys : [...entry.keys, 'path']);
}

/** A route's path as the file has it. Where the entry may be no route at all, a missing path is no fault. */
export function writtenRoute(text: string, name: string): { path: string; isDoubtful: boolean } | undefined {
  const { keys, value } = entryNamed(text, name) ?? {};
  const path = isObject(value) ? value.path : value;
  if (typeof path !== 'string') return undefined;
  return { path, isDoubtful: keys?.length === 1 && path === value && mayBeMetadata(name, path) };
}

function entryNamed(text: string, name: string) {
  const { value } = readJson(text);
  return routeEntries(isObject(value) ? value : {}).find((each) => foldName(each.name) === name);
}

function foldName(name: string): string {
  return name.normalize('NFC').trim().toLowerCase();
}

function routeEntries(root: JsonObject): { name: string; keys: string[]; value: unknown }[] {
  const isComment = (name: string) => /^(?:\$|\/\/|_comment)/.test(name);
  if (isObject(root.routes)) {
    return Object.entries(root.routes)
      .filter(([name]) => !isComment(name))
      .map(([name, value]) => ({ name, keys: ['routes', name], value }));
  }
  // In a flat map, whatever has not the shape of a route is the user's own data.
  return Object.entries(root)
    .filter(([name]) => !RESERVED.includes(name) && !isComment(name))
    .filter(([name, value]) =>
      typeof value === 'string'
        ? !isMetadata(foldName(name), value.trim())
        : isObject(value) && ('path' in value || 'write' in value),
    )
    .map(([name, value]) => ({ name, keys: [name], value }));
}
