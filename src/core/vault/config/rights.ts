import type { Phrase } from '../../../locales/catalogue';
import { PERSON, UNKNOWN_AGENT } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { comparablePath, isHidden, isWithin, nameOf } from '../../base/paths';
import type { Context } from '../context';
import type { ControlPlane } from './control-plane';
import { dailyNotesOf } from './daily-notes';
import { isInstructionFile } from './instruction-files';
import { neverRulesOf, ownerOf } from './ownership';
import { GLOB_SIGN } from './path-patterns';
import { entryPattern, neverPattern, routePattern } from './prohibitions';
import { isDaysInRoot, isStricter, routeNamed, routesHolding, type Route, type WriteMode } from './route';
import { ROUTE_MAP_NAME } from './route-map';
import { isInSystemFolder } from './system-folders';

/** How a path may be written, and the rule that says so. */
export interface Rights {
  readonly write: WriteMode;
  readonly reason: Phrase;
}

/** Gives the stricter of two rights, or the first if they are equal. */
export function stricterOf(a: Rights, b: Rights): Rights {
  return isStricter(b.write, a.write) ? b : a;
}

/** Gives the rights that the route map grants every agent at a path. */
export function mapRightsAt(context: Context, path: string): Rights {
  const { control } = context;
  if (isHidden(comparablePath(path))) return { write: 'none', reason: (t) => t.rights.hidden };
  if (control.isExcluded(path) || control.isExcluded(comparablePath(path)))
    return { write: 'none', reason: (t) => t.rights.excluded };
  if (isInSystemFolder(control.folders, path)) return { write: 'none', reason: (t) => t.rights.ownPlace };

  const rightsOf = ({ name, write }: Route): Rights => ({
    write,
    reason: (t) => t.rights.route(name, write),
  });
  const route = routeOf(context, path);
  const routed: Rights = route
    ? rightsOf(route)
    : { write: 'propose', reason: (t) => (control.mapPath ? t.rights.unrouted : t.rights.noMap) };
  const narrowed = patternRoutesAt(context, path).map(rightsOf).reduce(stricterOf, routed);
  return isControlFile(control, path)
    ? stricterOf({ write: 'propose', reason: (t) => t.rights.controlFile }, narrowed)
    : narrowed;
}

/** A route whose path is a glob, a link, a full path or a note without its `.md` grants nothing, but it does restrict. */
function patternRoutesAt({ control, vaultName }: Context, path: string): Route[] {
  const comparable = comparablePath(path);
  return [...control.routes, ...control.outside].filter(
    (route) =>
      (route.write === 'none' || GLOB_SIGN.test(route.path)) &&
      !isWithin(comparable, comparablePath(route.path)) &&
      routePattern(control, route, vaultName).matches(comparable),
  );
}

/** Gives the caller's rights at a path. The ownership table can narrow the map's rights, but never widen them. */
export function rightsAt(context: Context, path: string): Rights {
  const { control, caller } = context;
  const mapped = mapRightsAt(context, path);
  if (caller === PERSON) return mapped;

  const holds = (entry: string) => ownershipEntryCovers(context, entry, path);
  const never = neverRulesOf(control, caller).find((rule) =>
    !rule.isProse && namesDaysInRoot(control, rule.text)
      ? holds(rule.text)
      : neverPattern(control.routes, rule, context.vaultName).matches(comparablePath(path)),
  );
  if (never) return stricterOf(mapped, { write: 'none', reason: (t) => t.rights.never(caller, never.text) });
  if (control.owners.length === 0) return mapped;
  const owner = ownerOf(control.owners, caller);
  if (!owner) return stricterOf(mapped, { write: 'propose', reason: (t) => t.rights.unlisted(caller) });
  if (owner.writes.length === 0 || owner.writes.some(holds)) return mapped;
  return stricterOf(mapped, {
    write: 'propose',
    reason: (t) => t.rights.outsideWrites(caller, [...owner.writes]),
  });
}

/** Whether an entry of the ownership table, or of a schedule's `writes` or `expects`, covers a path. */
export function ownershipEntryCovers(context: Context, entry: string, path: string): boolean {
  const { control, vaultName } = context;
  if (namesDaysInRoot(control, entry)) return routeOf(context, path)?.name === 'daily';
  return entryPattern(control.routes, entry, vaultName).matches(comparablePath(path));
}

function namesDaysInRoot({ routes }: ControlPlane, entry: string): boolean {
  const route = routeNamed(routes, entry.split(':')[0] ?? '');
  return route !== undefined && isDaysInRoot(route);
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

/** Finds the route that governs a path. */
export function routeOf({ control, dayNames }: Context, path: string): Route | undefined {
  return routesHolding(control.routes, path).find(
    (route) =>
      !isDaysInRoot(route) || dayNames.matches(path.replace(/\.md$/i, ''), dailyNotesOf(control).format),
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
  const { owners, never } = context.control;
  const listed = [...owners, ...never].map(({ agent }) => agent);
  const agents = listed.length === 0 ? [] : [...new Set(listed.filter((agent) => agent !== '*')), null];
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
