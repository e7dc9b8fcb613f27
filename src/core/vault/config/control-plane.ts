import { phraseOf } from '../../base/errors';
import { isHidden } from '../../base/paths';
import type { VaultFiles } from '../ports';
import { matchExcluded, matchIgnored, type PathTest } from './exclusions';
import { findRouteMap, routesWithoutMap, type ControlProblem } from './find-route-map';
import { loadInstructions, type Instructions } from './instructions';
import { loadObsidianSettings, type ObsidianSettings } from './obsidian-settings';
import { readOwnership, type Owner } from './ownership';
import { loadPause, type Pause } from './pause';
import { EMPTY_ROUTE_MAP, parseRouteMap, type RouteMap } from './route-map';
import { systemFoldersOf, type SystemFolders } from './system-folders';

/** The vault's rules: its route map, its AGENTS.md, and the few of Obsidian's settings that bear on them. */
export interface ControlPlane extends RouteMap {
  readonly mapPath: string | null;
  readonly problem?: ControlProblem;
  readonly instructions: Instructions | null;
  /** The rows of the ownership table. Without such a table it is empty, and every agent has every role. */
  readonly owners: readonly Owner[];
  readonly folders: SystemFolders;
  readonly pause?: Pause;
  readonly obsidian: ObsidianSettings;
  /** Whether agents are kept from a path, which holds for dot folders and the map's `exclude`. */
  readonly isExcluded: PathTest;
  /** Whether a path is left out of reports, which holds for excluded paths and for Obsidian's own "Excluded files". */
  readonly isIgnored: PathTest;
}

/** Loads the vault's rules. A broken file is reported in `problem`, so that reading can go on while it is repaired. */
export async function loadControlPlane(files: VaultFiles): Promise<ControlPlane> {
  const [instructions, obsidian] = await Promise.all([loadInstructions(files), loadObsidianSettings(files)]);
  const found = await findRouteMap(files, instructions);
  const { map, problem } = found.path ? await loadRouteMap(files, found.path) : { map: EMPTY_ROUTE_MAP };
  const inExclude = matchExcluded(map.exclude);
  const inIgnoreFilters = matchIgnored(obsidian.ignoreFilters);
  const isExcluded: PathTest = (path) => isHidden(path) || inExclude(path);
  const folders = systemFoldersOf(
    found.problem?.kind === 'missing' ? await routesWithoutMap(files) : map.routes,
  );
  const owners = readOwnership(instructions?.body ?? '', map.routes);
  return {
    ...map,
    mapPath: found.path,
    problem: problem ?? found.problem ?? problemWith(instructions, owners),
    instructions,
    owners,
    folders,
    pause: await loadPause(files, folders),
    obsidian,
    isExcluded,
    isIgnored: (path) => isExcluded(path) || inIgnoreFilters(path),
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
    return { map: EMPTY_ROUTE_MAP, problem: { kind: 'unreadable', path, message: phraseOf(error) } };
  }
}

/**
 * Unreadable properties count as a problem, because they may hold `allowed_actors`, and a typo must not switch a rule
 * off.
 */
function problemWith(
  instructions: Instructions | null,
  owners: readonly Owner[],
): ControlProblem | undefined {
  if (!instructions) return undefined;
  const { path, damage } = instructions;
  // A path in the ownership table that was saved in another encoding would also switch its rule off.
  if (owners.some(({ writes, never }) => [...writes, ...never].join().includes('\ufffd')))
    return { kind: 'unreadable', path, message: (t) => t.input.inFile(path, t.records.notText) };
  if (!damage) return undefined;
  return {
    kind: 'unreadable',
    path,
    message: (t) => t.input.inFile(path, t.input.badProperties(damage.line ?? 1, damage.cause)),
  };
}
