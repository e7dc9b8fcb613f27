import { SignoffError } from '../../base/errors';
import { isObject, membersOf, readJson } from '../../base/json';
import { withValue } from '../../base/json-edit';
import type { Route, WriteMode } from '../../vault/config/route';
import { entryNamed, normalizeRouteName, parseRouteMap, routesKeyOf } from '../../vault/config/route-map';

/* Edits of the route map's text. Comments and other keys stay, and a flat map stays flat for the scripts that read it. */

export function withRoute(text: string, { name, ...fields }: Route): string {
  const { path, write, ...others } = fields;
  const keys = keysOfNew(text, name);
  return keys.length > 1 || Object.values(others).some(Boolean)
    ? withValue(text, keys, fields)
    : withWrite(withValue(text, keys, path), name, write);
}

/** Adds a route with no rule. It is `propose` until the person answers set-up's question. */
export function withUnansweredRoute(text: string, { name, path }: Route): string {
  return withoutPolicyFor(withValue(text, keysOfNew(text, name), path), name);
}

function keysOfNew(text: string, name: string): string[] {
  const root = membersOf(readJson(text).value);
  const key = routesKeyOf(root);
  // In a flat map, routes sit beside the user's other keys, so the name may clash with one of those.
  if (entryNamed(text, name) || (key === undefined && name in root))
    throw new SignoffError('conflict', (t) => t.overview.routes.nameTaken(name));
  return key === undefined ? [name] : [key, name];
}

export function withWrite(text: string, name: string, write: WriteMode): string {
  const { keys, value } = writtenEntry(text, name);
  if (typeof value !== 'string') return withValue(text, [...keys, 'write'], write);
  return keys.length > 1
    ? withValue(text, keys, { path: value, write })
    : withPolicy(text, ['write', name], write);
}

export function withoutRoute(text: string, name: string): string {
  return withoutPolicyFor(withValue(text, writtenEntry(text, name).keys, undefined), name);
}

function withoutPolicyFor(text: string, name: string): string {
  return withValue(text, spelledKeys(text, ['policy', 'write', name]), undefined);
}

/** Sets one setting under `policy`, and adds the objects above it that are missing. */
export function withPolicy(text: string, below: readonly string[], value: unknown): string {
  const keys = spelledKeys(text, ['policy', ...below]);
  let [depth, object] = [0, membersOf(readJson(text).value)];
  for (const key of keys.slice(0, -1)) {
    const inner = object[key];
    if (!isObject(inner)) break;
    [depth, object] = [depth + 1, inner];
  }
  const nested = keys.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), value);
  return withValue(text, keys.slice(0, depth + 1), nested);
}

/** The keys in the letter case that the file has for them. */
function spelledKeys(text: string, keys: readonly string[]): string[] {
  let object = membersOf(readJson(text).value);
  return keys.map((wanted) => {
    const key = [wanted, ...Object.keys(object)].find(
      (each) => each in object && normalizeRouteName(each) === normalizeRouteName(wanted),
    );
    object = membersOf(key && object[key]);
    return key ?? wanted;
  });
}

export function writtenEntry(text: string, name: string) {
  const entry = entryNamed(text, name);
  if (entry) return entry;
  throw new SignoffError('not-found', (t) =>
    t.control.noSuchRoute(
      name,
      parseRouteMap(text).map.routes.map((route) => route.name),
    ),
  );
}
