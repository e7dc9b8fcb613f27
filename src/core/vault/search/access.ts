import { SignoffError } from '../../base/errors';
import { comparablePath, nameOf } from '../../base/paths';
import type { ControlPlane } from '../config/control-plane';
import { routeNamed } from '../config/route';
import { ROUTE_MAP_NAME } from '../config/route-map';
import { resolveTarget } from '../config/target';
import type { Context } from '../context';
import type { Located } from '../ports';
import { searchErrors } from './search-errors';

const EXCLUDES_SOMETHING = /exclude["'”\s]*[:：](?!\s*\[\s*\])/;

export function isOffLimits(control: ControlPlane, path: string): boolean {
  return control.isExcluded(path) || control.isExcluded(comparablePath(path));
}

/** Finds where a path really leads. It is refused if the path or its target is off limits, whether or not it exists. */
export async function locateAllowed({ control, files }: Context, asked: string): Promise<Located> {
  if (isOffLimits(control, asked)) throw searchErrors.outOfReach(asked);
  const located = await files.locate(asked).catch((error: unknown) => {
    throw error instanceof SignoffError && error.code === 'refused'
      ? searchErrors.linkedOutside(asked)
      : error;
  });
  if (isOffLimits(control, located.path)) throw searchErrors.outOfReach(asked);
  return located;
}

/** Finds the folder or note that a route, a target or a path names. Here `daily` means the folder, not today's note. */
export async function locateFolderOrNote(context: Context, target: string): Promise<Located> {
  const { routes, folders } = context.control;
  const route = routeNamed(routes, target.trim());
  const path = route?.path ?? (/^\/?$/.test(target.trim()) ? '' : resolveTarget(context, target));
  const located = await locateAllowed(context, path);
  // The folder of a route is made only when there is something to put in it.
  if (located.kind || route || Object.values(folders).includes(path)) return located;
  const note = await locateAllowed(context, `${path}.md`);
  if (note.kind) return note;
  throw searchErrors.noSuchPlace(
    target,
    routes.map(({ name }) => name),
  );
}

/** Reading goes on while a route map is broken, but a typo in it must not open what it excludes. */
export async function checkExclusionsKnown({ control, files, t }: Context, path?: string): Promise<void> {
  const { problem, mapPath, exclude, instructions } = control;
  if (!problem || (exclude.length > 0 && mapPath !== null)) return;
  const isMap = (each: string) => each === mapPath || nameOf(each).toLowerCase() === ROUTE_MAP_NAME;
  if (path !== undefined && (isMap(path) || path === instructions?.path)) return;
  for (const map of mapPath === null ? (await files.list('')).files.filter(isMap) : [mapPath]) {
    if (EXCLUDES_SOMETHING.test((await files.read(map)) ?? ''))
      throw searchErrors.exclusionsUnknown(problem.message(t));
  }
}
