import type { Phrase } from '../../../locales/catalogue';
import { PERSON } from '../../base/caller';
import { comparablePath, isHidden, isWithin, joinPath, normalizeVaultPath } from '../../base/vault/paths';
import type { Context } from '../context';
import { matchExcluded } from './exclusions';
import { ownerOf } from './ownership';
import { routeNamed, WRITE_MODES, type WriteMode } from './route';
import { isInSystemFolder } from './system-folders';
import { isControlFile, routeOf } from './write-rule';

/** How a path may be written, and the rule that says so. */
export interface Rights {
  readonly write: WriteMode;
  readonly reason: Phrase;
}

/** On a tie, the first gives the reason. */
export function stricterOf(a: Rights, b: Rights): Rights {
  return WRITE_MODES.indexOf(b.write) > WRITE_MODES.indexOf(a.write) ? b : a;
}

/** What the route map gives every agent. */
export function mapRightsAt(context: Context, path: string): Rights {
  const { control } = context;
  if (isHidden(comparablePath(path))) return { write: 'none', reason: (t) => t.rights.hidden };
  if (control.isExcluded(path) || control.isExcluded(comparablePath(path)))
    return { write: 'none', reason: (t) => t.rights.excluded };
  if (isInSystemFolder(control.folders, path)) return { write: 'none', reason: (t) => t.rights.ownPlace };

  const route = routeOf(context, path);
  const routed: Rights = route
    ? { write: route.write, reason: (t) => t.rights.route(route.name, route.write) }
    : { write: 'propose', reason: (t) => (control.mapPath ? t.rights.unrouted : t.rights.noMap) };
  return isControlFile(control, path)
    ? stricterOf({ write: 'propose', reason: (t) => t.rights.controlFile }, routed)
    : routed;
}

/** The same for the caller: the ownership table only ever narrows it. */
export function rightsAt(context: Context, path: string): Rights {
  const { control, caller } = context;
  const mapped = mapRightsAt(context, path);
  if (control.owners.length === 0 || caller === PERSON) return mapped;

  const owner = ownerOf(control.owners, caller);
  const holds = (place: string) => placeHolds(context, place, path);
  const never = owner?.never.find(holds);
  if (never) return stricterOf(mapped, { write: 'none', reason: (t) => t.rights.never(caller, never) });
  if (!owner) return stricterOf(mapped, { write: 'propose', reason: (t) => t.rights.unlisted(caller) });
  if (owner.writes.length === 0 || owner.writes.some(holds)) return mapped;
  return stricterOf(mapped, {
    write: 'propose',
    reason: (t) => t.rights.outsideWrites(caller, [...owner.writes]),
  });
}

/** A cell of the table names a route, a place below one, a path, a glob, or a note as a link would. */
export function placeHolds(context: Context, place: string, path: string): boolean {
  const [name = '', below = ''] = place.split(':');
  const route = routeNamed(context.control.routes, name);
  if (route?.path === '' && route.name === 'daily') return routeOf(context, path) === route;

  const named = route ? joinPath(route.path, normalizeVaultPath(below)) : normalizeVaultPath(place);
  const [comparable, wanted] = [comparablePath(path), comparablePath(named)];
  if (route) return isWithin(comparable, wanted);
  return (
    matchExcluded([wanted])(comparable) || `/${comparable}`.endsWith(`/${wanted.replace(/\.md$/, '')}.md`)
  );
}
