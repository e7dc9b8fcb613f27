import { textHash } from '../../base/hash';
import {
  comparablePath,
  isHidden,
  isWithin,
  joinPath,
  leavesVault,
  nameOf,
  normalizeVaultPath,
  parentOf,
} from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { saveHidden } from '../hidden-files';
import type { VaultFiles } from '../ports';
import type { Instructions } from './instructions';
import type { Ownership } from './ownership';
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

/** In the hidden folder, this holds an empty file for each prohibition whose place has been seen. */
const SEEN_FOLDER = 'seen-rules';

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
      ...entryPattern(routes, text, vaultName),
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

export interface ProhibitionStates {
  /** Their place was there and is gone. It may have been renamed, and then lies open under its new name. */
  readonly lost: readonly Prohibition[];
  /** Their place is there, and `markSeen` has not noted that yet. */
  readonly unmarked: readonly Prohibition[];
}

export async function statesOf(
  files: VaultFiles,
  prohibitions: readonly Prohibition[],
): Promise<ProhibitionStates> {
  const anchored = prohibitions.filter(
    ({ anchors, isProse }) => anchors.length > 0 && !isProse && !anchors.every(isHidden),
  );
  const seen = new Set(anchored.length > 0 ? await files.listHidden(SEEN_FOLDER) : []);
  const [gone, unmarked]: [Prohibition[], Prohibition[]] = [[], []];
  for (const rule of anchored) {
    const isSeen = seen.has(nameOf(markerOf(rule)));
    if (await isAnchored(files, rule)) {
      if (!isSeen) unmarked.push(rule);
    } else if (isSeen) gone.push(rule);
  }
  // A note's bare name still binds wherever the note has gone.
  const paths = gone.length > 0 ? (await files.list('')).files.map(comparablePath) : [];
  return { lost: gone.filter(({ matches }) => !paths.some(matches)), unmarked };
}

export async function isAnchored(files: VaultFiles, { anchors }: PathPattern): Promise<boolean> {
  for (const path of anchors) {
    // A path that cannot be located is a symlink out of the vault, or cannot be read. Either way it is there.
    if (
      await files.locate(path).then(
        ({ kind }) => kind !== undefined,
        () => true,
      )
    )
      return true;
  }
  return false;
}

export async function markSeen(files: VaultFiles, rules: readonly Prohibition[]): Promise<void> {
  for (const rule of rules) await saveHidden(files, markerOf(rule), '');
}

export function forgetSeen(files: VaultFiles, rule: Prohibition): Promise<void> {
  return files.removeHidden(markerOf(rule));
}

/** A hash, because the name of an excluded place is private too. A route that is pointed elsewhere is a new rule. */
function markerOf({ source, text, anchors }: Prohibition): string {
  return joinPath(SEEN_FOLDER, textHash(JSON.stringify([source, text, source === 'route' && anchors])));
}
