import { SignoffError } from '../../base/errors';
import { isMarkdown } from '../../base/paths';
import { routeNamed, type Route } from '../../vault/config/route';
import type { Context } from '../../vault/context';

/** The routes that routines write new notes to, each with the folder to suggest for it. */
const FOLDERS = { daily: 'Daily', reports: 'Reports', digests: 'Digests' };

export type NeededRoute = keyof typeof FOLDERS;

export function neededRoute({ control }: Context, name: NeededRoute): Route {
  const route = routeNamed(control.routes, name);
  if (route && !isMarkdown(route.path)) return route;
  const entry = `"${name}": { "path": "${FOLDERS[name]}", "write": "append" }`;
  const where = control.mapPath
    ? `Make the folder, and add this to the routes in ${control.mapPath}`
    : 'Run signoff init, and see that the route map has';
  throw new SignoffError('not-found', () => `This needs a route "${name}" to a folder. ${where}: ${entry}`);
}
