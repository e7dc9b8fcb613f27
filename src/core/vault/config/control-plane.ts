import { phraseOf } from '../../base/errors';
import { lazy } from '../../base/lazy';
import { comparablePath, isHidden, nameOf } from '../../base/paths';
import type { Ports, VaultFiles } from '../ports';
import { findSystemFolders } from './find-home';
import { findRouteMap, type ControlProblem } from './find-route-map';
import { loadInstructions, type Instructions } from './instructions';
import { loadObsidianSettings, type ObsidianSettings } from './obsidian-settings';
import { readOwnership, type Ownership } from './ownership';
import { matchIgnored, type PathTest } from './path-patterns';
import { copyPauses, loadPause, removePauseCopies, type PauseState } from './pause';
import { prohibitionsOf, type Prohibition } from './prohibitions';
import { EMPTY_ROUTE_MAP, parseRouteMap, ROUTE_MAP_NAME, type RouteMap } from './route-map';
import { loadSeenPlaces, notePlaces, type SeenPlaces } from './seen-places';
import { isInSystemFolder, type SystemFolders } from './system-folders';

/** The vault's rules: its route map, its AGENTS.md, and the few of Obsidian's settings that bear on them. */
export interface ControlPlane extends RouteMap, Ownership, PauseState {
  readonly mapPath: string | null;
  readonly problem?: ControlProblem;
  readonly instructions: Instructions | null;
  readonly prohibitions: readonly Prohibition[];
  readonly seenPlaces: SeenPlaces;
  readonly folders: SystemFolders;

  readonly obsidian: ObsidianSettings;
  /** Whether agents are kept from a path, which holds for dot folders and the map's `exclude`. */
  readonly isExcluded: PathTest;
  /** Whether a path is left out of reports, which holds for excluded paths and for Obsidian's own "Excluded files". */
  readonly isIgnored: PathTest;
}

/** Loads the vault's rules. A broken file is reported in `problem` instead of thrown, so that it can be shown and repaired. */
export async function loadControlPlane({
  files,
  vaultName,
}: Pick<Ports, 'files' | 'vaultName'>): Promise<ControlPlane> {
  const [instructions, obsidian] = await Promise.all([loadInstructions(files), loadObsidianSettings(files)]);
  // The map and the home may both have to be searched for, and one listing serves both.
  const wholeVault = lazy(() => files.list(''));
  const searched: VaultFiles = {
    ...files,
    list: (folder) => (folder === '' ? wholeVault() : files.list(folder)),
  };
  const found = await findRouteMap(searched, instructions);
  const { map, problem } = found.path ? await loadRouteMap(files, found.path) : { map: EMPTY_ROUTE_MAP };
  const folders = await findSystemFolders(searched, map.routes, found.path);
  const rules = {
    ...map,
    ...readOwnership(instructions?.body ?? '', map.routes),
    mapPath: found.path,
    instructions,
  };
  const prohibitions = prohibitionsOf(rules, vaultName);
  const brokenFile = problem ?? found.problem ?? problemWith(instructions, rules);
  // Without the whole map, a route's name in a Never cell would look like a folder that is gone.
  const seenPlaces = await loadSeenPlaces(files, brokenFile ? [] : prohibitions);
  const { lost } = seenPlaces;

  const exclusions = prohibitions.filter(({ source }) => source === 'exclude');
  const isInExclusion = (comparable: string) => exclusions.some(({ matches }) => matches(comparable));
  const isExcluded: PathTest = (path) =>
    isHidden(path) || (exclusions.length > 0 && isInExclusion(comparablePath(path)));
  const inIgnoreFilters = matchIgnored(obsidian.ignoreFilters);
  return {
    ...rules,
    ...(await loadPause(files, folders)),
    problem: brokenFile ?? (lost[0] && lostPlace(lost[0])),
    areExclusionsKnown:
      map.areExclusionsKnown &&
      !(brokenFile && !found.path) &&
      !lost.some(({ source }) => source === 'exclude'),
    prohibitions,
    seenPlaces,
    folders,
    obsidian,
    isExcluded,
    isIgnored: (path) => isExcluded(path) || inIgnoreFilters(path),
  };
}

/** While it is not known what is excluded, agents see only the rules and the product's own notes. */
export function asAgentsSee(control: ControlPlane): ControlPlane {
  if (control.areExclusionsKnown) return control;
  const isWithheld: PathTest = (path) =>
    !isInSystemFolder(control.folders, path) &&
    ![control.mapPath, control.instructions?.path].includes(path) &&
    nameOf(path).toLowerCase() !== ROUTE_MAP_NAME;
  return {
    ...control,
    isExcluded: (path) => isWithheld(path) || control.isExcluded(path),
    isIgnored: (path) => isWithheld(path) || control.isIgnored(path),
  };
}

/**
 * Notes in the hidden folder which pauses and prohibitions are in force, so that losing a file or renaming a folder
 * cannot end one. It never fails, since a vault that cannot be written is no reason to refuse anything.
 */
export async function rememberRules(
  files: VaultFiles,
  { pause, resumedCopies, prohibitions, seenPlaces, problem }: ControlPlane,
): Promise<void> {
  await Promise.allSettled([
    notePlaces(files, problem && problem.kind !== 'lost-place' ? [] : prohibitions, seenPlaces).then(
      () => pause && copyPauses(files, pause),
    ),
    removePauseCopies(files, resumedCopies),
  ]);
}

function lostPlace({ source, text, file }: Prohibition): ControlProblem {
  return {
    kind: 'lost-place',
    path: file,
    message: (t) => t.control.placeLost(t.control.prohibitions[source](text), file),
  };
}

async function loadRouteMap(
  files: VaultFiles,
  path: string,
): Promise<{ map: RouteMap; problem?: ControlProblem }> {
  try {
    const { map, problem } = parseRouteMap((await files.read(path)) ?? '');
    if (!problem) return { map };
    const { line, column, cause } = problem;
    return {
      map,
      problem: {
        kind: 'unreadable',
        path,
        message: (t) => t.input.atInFile(path, line, column, cause(t)),
      },
    };
  } catch (error) {
    const map = { ...EMPTY_ROUTE_MAP, areExclusionsKnown: false };
    return { map, problem: { kind: 'unreadable', path, message: phraseOf(error) } };
  }
}

/**
 * Unreadable properties count as a problem, because they may hold `allowed_actors`, and a typo must not switch a rule
 * off.
 */
function problemWith(
  instructions: Instructions | null,
  { owners, never }: Ownership,
): ControlProblem | undefined {
  if (!instructions) return undefined;
  const { path, damage, failure } = instructions;
  if (failure) return { kind: 'unreadable', path, message: failure };
  // A path in the ownership table that was saved in another encoding would also switch its rule off.
  if ([...owners.flatMap(({ writes }) => writes), ...never.map(({ text }) => text)].join().includes('\ufffd'))
    return { kind: 'unreadable', path, message: (t) => t.input.inFile(path, t.records.notText) };
  if (!damage) return undefined;
  return {
    kind: 'unreadable',
    path,
    message: (t) => t.input.inFile(path, t.input.badProperties(damage.line ?? 1, damage.cause)),
  };
}
