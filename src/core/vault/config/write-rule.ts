import { comparablePath, isWithin, nameOf } from '../../base/vault/paths';
import type { Context } from '../context';
import type { ControlPlane } from './control-plane';
import { dailyNotesOf } from './daily-notes';
import { isInstructionFile } from './instruction-files';
import { routeNamed, routesHolding, type Route } from './route';
import { ROUTE_MAP_NAME } from './route-map';

const DEFAULT_CANONICAL = 'CANONICAL_STATE.md';

export function canonicalPath({ routes }: ControlPlane): string {
  return routeNamed(routes, 'canonical')?.path ?? DEFAULT_CANONICAL;
}

/** The files that agents take their instructions and their facts from. */
export function isControlFile(control: ControlPlane, path: string): boolean {
  const comparable = comparablePath(path);
  const named = [control.mapPath, routeNamed(control.routes, 'startup')?.path, canonicalPath(control)];
  return (
    nameOf(comparable) === ROUTE_MAP_NAME ||
    isInstructionFile(comparable) ||
    named.some((each) => each && isWithin(comparable, comparablePath(each)))
  );
}

/** The route that governs a path. A `daily` route at the vault's root holds only the notes named like days. */
export function routeOf({ control, dayNames }: Context, path: string): Route | undefined {
  return routesHolding(control.routes, path).find(
    (route) =>
      route.name !== 'daily' ||
      route.path !== '' ||
      dayNames.matches(path.replace(/\.md$/i, ''), dailyNotesOf(control).format),
  );
}
