import { PRODUCT } from '../../base/caller';
import { dailyNotesOf } from '../../vault/config/daily-notes';
import { mapRightsAt, routeOf } from '../../vault/config/rights';
import { routeNamed, type Route } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { missingRoute, withoutExcluded, type UsualRoute } from '../../vault/layout/usual-routes';
import { editLogged, type WriteDetails } from '../commit';
import { withRoute, withUnansweredRoute } from './map-edits';

type NeededRoute = UsualRoute | 'daily';

/** The route of this name or, if the map lacks it, the one that its first use would add. */
export async function neededRoute(context: Context, name: NeededRoute): Promise<Route> {
  const { control, files } = context;
  const route = routeNamed(control.routes, name);
  if (route) return route;
  const { path } =
    name === 'daily'
      ? { path: dailyNotesOf(control).folder }
      : missingRoute(name, withoutExcluded(await files.list(''), control), control.routes);
  return { name, path, write: mapRightsAt(context, path).write };
}

/**
 * Adds the routes that the map lacks, and gives the context with them. A new route only names a place: agents may do there
 * what they could before, since the person has not been asked.
 */
export async function withNeededRoutes(before: Context, names: readonly NeededRoute[]): Promise<Context> {
  let context = before;
  for (const name of names) {
    const { control } = context;
    if (routeNamed(control.routes, name)) continue;
    const route = await neededRoute(context, name);
    if (control.mapPath && route.write !== 'none') {
      const details: WriteDetails = {
        action: 'route.repoint',
        summary: (t) => t.overview.routes.saved(name, route.path, route.write),
      };
      const add = isAnswerToCome(context, route) ? withUnansweredRoute : withRoute;
      await editLogged({ ...context, caller: PRODUCT }, control.mapPath, (text) => add(text, route), details);
    }
    context = { ...context, control: { ...control, routes: [...control.routes, route] } };
  }
  return context;
}

/** Whether the person has yet to say how agents may write at a route's place. A rule would pass for their answer. */
function isAnswerToCome(context: Context, { path, write }: Route): boolean {
  const { unanswered } = context.control;
  const around = routeOf(context, path);
  return write === 'propose' && (around ? unanswered.includes(around.name) : unanswered.length > 0);
}
