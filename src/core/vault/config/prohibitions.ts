import {
  comparablePath,
  isWithin,
  joinPath,
  leavesVault,
  normalizeVaultPath,
  parentOf,
} from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import type { Instructions } from './instructions';
import type { NeverRule, Ownership } from './ownership';
import { phrasesIn } from './ownership-cells';
import { GLOB_SIGN, pathPattern, type PathPattern } from './path-patterns';
import { routeNamed, type Route } from './route';
import type { RouteMap } from './route-map';

/** A rule that keeps agents out of a place. */
export interface Prohibition extends PathPattern {
  readonly source: 'exclude' | 'route' | 'never';
  /** The entry as it is written, or the route's name. */
  readonly text: string;
  /** The file that states it. */
  readonly file: string;
  readonly isProse?: boolean;
}

interface Rules extends RouteMap, Ownership {
  readonly mapPath: string | null;
  readonly instructions: Instructions | null;
}

export function prohibitionsOf(rules: Rules, vaultName: string): Prohibition[] {
  const { exclude, routes, outside, never } = rules;
  const file = rules.mapPath ?? '';
  const entries = new Map(never.map(({ text, isProse }) => [text, isProse]));
  return [
    ...exclude.map((text) => ({ ...pathPattern(text, vaultName), source: 'exclude', text, file }) as const),
    ...[...routes, ...outside]
      .filter(({ write, path }) => write === 'none' && path !== '')
      .map(
        (route) =>
          ({ ...routePattern(rules, route, vaultName), source: 'route', text: route.name, file }) as const,
      ),
    ...[...entries].map(([text, isProse]) => ({
      ...neverPattern(routes, { text, isProse }, vaultName),
      source: 'never' as const,
      text,
      isProse,
      file: rules.instructions?.path ?? '',
    })),
  ];
}

export function routePattern({ outside }: RouteMap, route: Route, vaultName: string): PathPattern {
  return pathPattern(
    outside.includes(route) && !leavesVault(route.path) ? `/${route.path}` : route.path,
    vaultName,
  );
}

/** An entry of the ownership table or of a schedule is a route, `route:sub/path`, or a place as `pathPattern` reads it. */
export function entryPattern(routes: readonly Route[], entry: string, vaultName: string): PathPattern {
  const [name = '', below = ''] = entry.split(':');
  const route = routeNamed(routes, name);
  if (!route) return pathPattern(entry, vaultName, { bareNames: true });
  const path = joinPath(route.path, normalizeVaultPath(below));
  if (below !== '' || GLOB_SIGN.test(path)) return pathPattern(path, vaultName);
  return { matches: (each) => isWithin(each, comparablePath(path)), anchors: path === '' ? [] : [path] };
}

/** Prose covers each place that it lists or spells out. */
export function neverPattern(
  routes: readonly Route[],
  { text, isProse }: Omit<NeverRule, 'agent'>,
  vaultName: string,
): PathPattern {
  if (!isProse) return closedBy(routes, text, vaultName);
  const patterns = [text, ...phrasesIn(text)].map((each) => closedBy(routes, each, vaultName));
  return {
    anchors: patterns.flatMap(({ anchors }) => anchors),
    matches: (path) => patterns.some(({ matches }) => matches(path)) || spellsOut(text, path),
  };
}

/**
 * A route's name also closes the folder and the note of that name in the vault's root. It meant those until set-up or a
 * first use added the route, as `memory` does in a vault with both `memory/` and `MEMORY.md`.
 */
function closedBy(routes: readonly Route[], entry: string, vaultName: string): PathPattern {
  const pattern = entryPattern(routes, entry, vaultName);
  if (!routeNamed(routes, entry)) return pattern;
  const namesake = pathPattern(entry, vaultName);
  return { ...pattern, matches: (path) => pattern.matches(path) || namesake.matches(path) };
}

/** Whether a sentence such as "edit 02 Work/People by hand" spells out this path or a folder above it. */
export function spellsOut(sentence: string, path: string): boolean {
  const text = comparablePath(sentence.replaceAll('\\', '/'));
  for (let place = comparablePath(path).replace(/\.md$/, ''); place !== ''; place = parentOf(place)) {
    // A plain word such as "work" is too likely to be just a word.
    const end = /^\d|\//.test(place) ? String.raw`(?:\.md|/\**)?` : String.raw`(?:\.md|/\**)`;
    const boundary = String.raw`[^/\d\p{Script=Latin}]`;
    if (
      text.includes(place) &&
      new RegExp(`(?:^|${boundary})${escapeRegExp(place)}${end}(?:$|${boundary})`, 'u').test(text)
    )
      return true;
  }
  return false;
}
