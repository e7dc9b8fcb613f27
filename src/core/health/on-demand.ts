import type { ControlPlane } from '../vault/config/control-plane';
import { kindOf } from '../vault/config/route';

/** The folders that are made when there is first something to put there, and so may be missing. */
export function onDemandFolders({ folders, routes }: ControlPlane): string[] {
  const routed = routes.filter((route) => kindOf(route) === 'archive' || kindOf(route) === 'scratch');
  return [...Object.values(folders), ...routed.map((route) => route.path)].filter((path) => path !== '');
}
