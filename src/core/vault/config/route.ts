import { comparablePath, isWithin } from '../../base/paths';
import { toCaseless } from '../../base/text/normalize';

/** From the most permissive to the least. */
export const WRITE_MODES = ['free', 'append', 'create', 'propose', 'none'] as const;
export type WriteMode = (typeof WRITE_MODES)[number];

export function isStricter(a: WriteMode, b: WriteMode): boolean {
  return WRITE_MODES.indexOf(a) > WRITE_MODES.indexOf(b);
}

/** What a route holds, where that changes how its notes are judged. */
export const ROUTE_KINDS = ['daily', 'templates', 'archive', 'raw', 'scratch', 'logs', 'index'] as const;
export type RouteKind = (typeof ROUTE_KINDS)[number];

export interface Route {
  readonly name: string;
  /** A folder or one note. `''` is the whole vault. */
  readonly path: string;
  readonly write: WriteMode;
  /** This is needed only for a second route of a kind, since the first is known by its name. */
  readonly kind?: RouteKind;
  /** The names of daily notes, in moment's tokens. */
  readonly format?: string;
  readonly staleAfterDays?: number;
}

export function routeKindOf(route: Route): RouteKind | undefined {
  if (route.name === 'log') return route.kind ?? 'logs';
  return route.kind ?? ROUTE_KINDS.find((kind) => kind === route.name);
}

/** A `daily` route at the vault's root holds only the notes that are named like days, and not the whole vault. */
export function isDaysInRoot({ name, path }: Route): boolean {
  return name === 'daily' && path === '';
}

export function routeNamed(routes: readonly Route[], name: string): Route | undefined {
  const wanted = toCaseless(name);
  return routes.find((route) => route.name === wanted);
}

/**
 * Lists the routes that hold a path, the most specific first, and the stricter first if two have one path. Letter case
 * is ignored, as it is by the disks of most devices that a vault syncs to.
 */
export function routesHolding(routes: readonly Route[], path: string): Route[] {
  const comparable = comparablePath(path);
  return routes
    .filter((route) => isWithin(comparable, comparablePath(route.path)))
    .sort(
      (a, b) => b.path.length - a.path.length || WRITE_MODES.indexOf(b.write) - WRITE_MODES.indexOf(a.write),
    );
}
