import * as z from 'zod/mini';
import { jsonHash } from '../../base/hash';
import {
  isObject,
  locateInJson,
  membersInJson,
  membersOf,
  readJson,
  withStandardKeys,
  type JsonMember,
  type JsonObject,
  type TextProblem,
} from '../../base/json';
import { leavesVault, normalizeVaultPath } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import { check, dayCount, enumIgnoringCase, filledText, type FieldProblem } from '../../base/validation';
import { readDatedPath } from './dated-path';
import { isMachinePath, isMetadata, mayBeMetadata } from './flat-map';
import { MAX_GLOB_LENGTH } from './path-patterns';
import { policySchema, type Policy } from './policy';
import { ROUTE_KINDS, routeKindOf, WRITE_MODES, type Route } from './route';

export const ROUTE_MAP_NAME = 'routes.json';
export const ROUTE_MAP_VERSION = 1;

export interface RouteMap {
  readonly routes: readonly Route[];
  /** Routes whose path leads out of the vault. They grant nothing. */
  readonly outside: readonly Route[];
  readonly exclude: readonly string[];
  /** False when the map may exclude more than could be read. */
  readonly areExclusionsKnown: boolean;
  readonly policy: Policy;
  /** The routes of which the map does not say how agents may write. Empty if the person has written that into any route. */
  readonly unanswered: readonly string[];
}

export const EMPTY_ROUTE_MAP: RouteMap = {
  routes: [],
  outside: [],
  exclude: [],
  areExclusionsKnown: true,
  policy: {},
  unanswered: [],
};

export const RESERVED = ['version', 'routes', 'exclude', 'policy'];

const COMMENT_KEY = /^(?:\$|\/\/|_comment)/;
/** It allows for a slip in the middle of the word, as in `exlude`. */
const EXCLUDE_KEY = /^ex[clu]{2,4}(?:de[sd]?(?:[ _-]?(?:path|folder|file)s?)?|sions?)$/i;

/** For a map that is no valid JSON, where the list cannot be read. */
const EXCLUDES_SOMETHING = /exclu[a-z _-]{1,16}["'”\s]{0,9}[:：](?!\s*\[\s*\])/i;

const routeSchema = z.looseObject({
  path: z.string(),
  write: z.optional(enumIgnoringCase(WRITE_MODES)),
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

  const members = json.problem ? [] : membersInJson(text);
  const root = withOwnKeys(read([], z.looseObject({}), json.value) ?? {});
  if (typeof root.version === 'number' && root.version > ROUTE_MAP_VERSION) {
    const { version } = root;
    problems.push({ keys: ['version'], cause: (t) => t.control.newerMap(version) });
  }
  read([], z.object({ routes: z.optional(z.looseObject({})) }), root);

  const policy = read([], z.object({ policy: z.optional(policySchema) }), root)?.policy ?? {};
  const stated = new Map(
    Object.entries(policy.write ?? {}).map(([name, write]) => [normalizeRouteName(name), write]),
  );

  let statesWrites = false;
  const unstated: string[] = [];
  const routes: Route[] = [];
  const outside: Route[] = [];
  const entries = routeEntries(membersOf(json.value));
  for (const { name, keys, value } of entries) {
    const written = read(keys, routeSchema, typeof value === 'string' ? { path: value } : value);
    if (!written) continue;
    // A path that was saved in another encoding would silently protect nothing.
    if (written.path.includes('\ufffd')) problems.push({ keys, cause: (t) => t.records.notText });
    const { write = stated.get(normalizeRouteName(name)), kind, format, staleAfterDays } = written;
    if (written.write && written.write !== 'none') statesWrites = true;
    if (!write) unstated.push(normalizeRouteName(name));
    const route = {
      name: normalizeRouteName(name),
      // People write `People/**` for the folder `People`.
      path: normalizeVaultPath(written.path).replace(/(?:^|\/)\*\*(?:\/\*)?$/, ''),
      write: write ?? 'propose',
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
  const known = problems.length;
  // Every list counts, since a second one, or one under a name close to ours, is surely meant to bind as well.
  const exclude = members.filter(isExclusionList).flatMap(({ keys, value }) => {
    const list =
      read(keys.slice(0, -1), z.object({ exclude: z.array(z.string()) }), {
        exclude: typeof value === 'string' ? [value] : value,
      })?.exclude ?? [];
    const long = list.findIndex((pattern) => pattern.length > MAX_GLOB_LENGTH);
    if (long >= 0)
      problems.push({ keys: [...keys, long], cause: (t) => t.input.tooLong('exclude', MAX_GLOB_LENGTH) });
    const garbled = list.findIndex((pattern) => pattern.includes('\ufffd'));
    if (garbled >= 0) problems.push({ keys: [...keys, garbled], cause: (t) => t.records.notText });
    return list;
  });
  const areExclusionsKnown = json.problem ? !EXCLUDES_SOMETHING.test(text) : problems.length === known;
  const unanswered = statesWrites
    ? []
    : unstated.filter((name) => routes.some((route) => route.name === name));
  const map = { routes, outside, exclude, areExclusionsKnown, policy, unanswered };
  const doubled = doubledRule(members, entries);

  const [first] = problems;
  return {
    map,
    problem: json.problem ?? (first && { ...locateInJson(text, first.keys), cause: first.cause }) ?? doubled,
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

/** The JSON strings that name a place: each route's path, and each exclusion. */
export function placeNodesIn(text: string): JsonMember['node'][] {
  const routes = new Set(
    routeEntries(membersOf(readJson(text).value)).map(({ keys }) => JSON.stringify(keys)),
  );
  const isPath = ({ keys }: JsonMember) =>
    routes.has(JSON.stringify(keys.at(-1)?.toLowerCase() === 'path' ? keys.slice(0, -1) : keys));
  return membersInJson(text)
    .flatMap((member) =>
      isExclusionList(member) ? (member.node.children ?? member.node) : isPath(member) ? member.node : [],
    )
    .filter(({ type }) => type === 'string');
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
  const { policy } = withStandardKeys(root, RESERVED);
  const isPolicy = isNested('policy' in root ? 'policy' : '', policy);
  return { ...root, ...(isPolicy && { policy: withStandardKeys(policy, Object.keys(policySchema.shape)) }) };
}

/** A single text counts too, even where a flat map could mean it as a route: a doubt must not open a private folder. */
function isExclusionList({ keys, value }: Pick<JsonMember, 'keys' | 'value'>): boolean {
  const [first = '', key = first, deeper] = keys;
  const isAtTop = keys.length === 1 || (deeper === undefined && first.toLowerCase() === 'policy');
  const holdsPaths = Array.isArray(value) || typeof value === 'string';
  return isAtTop && (key === 'exclude' ? value !== null : EXCLUDE_KEY.test(key) && holdsPaths);
}

/** JSON keeps only the last of two members of one name, which would drop the rule in the first without a word. */
function doubledRule(
  members: readonly JsonMember[],
  entries: readonly { keys: string[] }[],
): TextProblem | undefined {
  const ruleKeys = new Set([
    'routes',
    'policy',
    ...entries.map(({ keys: [first = ''] }) => normalizeRouteName(first)),
  ]);
  const seen = new Map<string, string>();
  for (const member of members) {
    const keys = member.keys.map(normalizeRouteName);
    if (!ruleKeys.has(keys[0] ?? '') || keys.some((key) => COMMENT_KEY.test(key)) || isExclusionList(member))
      continue;
    const [id, value] = [JSON.stringify(keys), jsonHash(member.value)];
    if ((seen.get(id) ?? value) !== value)
      return { ...member.position(), cause: (t) => t.control.keyTwice(member.keys.at(-1) ?? '') };
    seen.set(id, value);
  }
  return undefined;
}

function routeEntries(root: JsonObject): { name: string; keys: string[]; value: unknown }[] {
  const key = routesKeyOf(root);
  const entries = Object.entries(key === undefined ? root : (root[key] as JsonObject))
    .filter(([name]) => !COMMENT_KEY.test(name))
    .map(([name, value]) => ({
      name,
      keys: key === undefined ? [name] : [key, name],
      value: isObject(value) ? withStandardKeys(value, Object.keys(routeSchema.shape)) : value,
    }));
  if (key !== undefined) return entries;
  // In a flat map, anything that does not look like a route is the person's own data.
  return entries
    .filter(({ name, keys, value }) => !RESERVED.includes(name) && !isExclusionList({ keys, value }))
    .filter(({ name, value }) =>
      typeof value === 'string'
        ? !isMetadata(normalizeRouteName(name), value.trim())
        : isObject(value) && ('path' in value || 'write' in value),
    );
}
