import type { Phrase } from '../../../locales/catalogue';
import { PERSON, UNKNOWN_AGENT } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { comparablePath, isHidden, isWithin, joinPath, nameOf, normalizeVaultPath } from '../../base/paths';
import type { Context } from '../context';
import type { ControlPlane } from './control-plane';
import { dailyNotesOf } from './daily-notes';
import { matchExcluded } from './exclusions';
import { isInstructionFile } from './instruction-files';
import { ownerOf } from './ownership';
import { routeNamed, routesHolding, WRITE_MODES, type Route, type WriteMode } from './route';
import { ROUTE_MAP_NAME } from './route-map';
import { isInSystemFolder } from './system-folders';

/** How a path may be written, and the rule that says so. */
export interface Rights {
  readonly write: WriteMode;
  readonly reason: Phrase;
}

/** Gives the stricter of two rights, or the first if they are equal. */
export function stricterOf(a: Rights, b: Rights): Rights {
  return WRITE_MODES.indexOf(b.write) > WRITE_MODES.indexOf(a.write) ? b : a;
}

/** Gives the rights that the route map grants every agent at a path. */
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

/** Gives the caller's rights at a path. The ownership table can narrow the map's rights, but never widen them. */
export function rightsAt(context: Context, path: string): Rights {
  const { control, caller } = context;
  const mapped = mapRightsAt(context, path);
  if (control.owners.length === 0 || caller === PERSON) return mapped;

  const owner = ownerOf(control.owners, caller);
  const holds = (entry: string) => ownershipEntryCovers(context, entry, path);
  const never = owner?.never.find(holds);
  if (never) return stricterOf(mapped, { write: 'none', reason: (t) => t.rights.never(caller, never) });
  if (!owner) return stricterOf(mapped, { write: 'propose', reason: (t) => t.rights.unlisted(caller) });
  if (owner.writes.length === 0 || owner.writes.some(holds)) return mapped;
  return stricterOf(mapped, {
    write: 'propose',
    reason: (t) => t.rights.outsideWrites(caller, [...owner.writes]),
  });
}

/**
 * Whether an entry of the ownership table covers a path. An entry is a route, `route:sub/path`, a path, a glob, or a
 * note's name.
 */
export function ownershipEntryCovers(context: Context, entry: string, path: string): boolean {
  const [name = '', below = ''] = entry.split(':');
  const route = routeNamed(context.control.routes, name);
  if (route?.path === '' && route.name === 'daily') return routeOf(context, path) === route;

  const named = route ? joinPath(route.path, normalizeVaultPath(below)) : normalizeVaultPath(entry);
  const [comparable, wanted] = [comparablePath(path), comparablePath(named)];
  if (route) return isWithin(comparable, wanted);
  return (
    matchExcluded([wanted])(comparable) || `/${comparable}`.endsWith(`/${wanted.replace(/\.md$/, '')}.md`)
  );
}

const DEFAULT_CANONICAL = 'CANONICAL_STATE.md';

export function canonicalPath({ routes }: ControlPlane): string {
  return routeNamed(routes, 'canonical')?.path ?? DEFAULT_CANONICAL;
}

/** Whether agents take their instructions or their facts from this file. */
export function isControlFile(control: ControlPlane, path: string): boolean {
  const comparable = comparablePath(path);
  const named = [control.mapPath, routeNamed(control.routes, 'startup')?.path, canonicalPath(control)];
  return (
    nameOf(comparable) === ROUTE_MAP_NAME ||
    isInstructionFile(comparable) ||
    named.some((each) => each && isWithin(comparable, comparablePath(each)))
  );
}

/** Finds the route that governs a path. A `daily` route at the vault's root holds only the notes named like days. */
export function routeOf({ control, dayNames }: Context, path: string): Route | undefined {
  return routesHolding(control.routes, path).find(
    (route) =>
      route.name !== 'daily' ||
      route.path !== '' ||
      dayNames.matches(path.replace(/\.md$/i, ''), dailyNotesOf(control).format),
  );
}

export interface Writers {
  /** What the route map gives. */
  readonly mapped: Rights;
  /**
   * The rights of each agent in the ownership table, and, with `agent` null, of unlisted agents. It is empty without a
   * table.
   */
  readonly agents: readonly (Rights & { readonly agent: string | null })[];
}

export function whoMayWrite(context: Context, path: string): Writers {
  const listed = context.control.owners.map(({ agent }) => agent);
  const agents = listed.length === 0 ? [] : [...new Set(listed), null];
  return {
    mapped: mapRightsAt(context, path),
    agents: agents.map((agent) => ({
      agent,
      ...rightsAt({ ...context, caller: agent ?? UNKNOWN_AGENT }, path),
    })),
  };
}

export function isPausedFor({ control, caller }: Context): boolean {
  return control.pause !== undefined && caller !== PERSON;
}

export function checkNotPaused(context: Context): void {
  if (isPausedFor(context))
    throw new SignoffError('refused', (t) => t.control.paused(context.control.pause?.reason));
}
