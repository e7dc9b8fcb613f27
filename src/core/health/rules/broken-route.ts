import type { Route } from '../../control/route';
import { keysOfRoutePath } from '../../control/route-map';
import { isHidden } from '../../vault/paths';
import type { Finding } from '../finding';
import { likelyPlace } from '../likely-place';
import { onDemandFolders } from '../on-demand';
import { patternFreePartOf } from '../placeholders';
import type { VaultState } from '../vault-state';

/** Keys that say something about a flat map or its vault. */
const DESCRIPTIVE_KEY =
  /^_|(?:^|[ _-])(?:name|title|description|comment|author|owner|language|lang|locale|timezone|tz|format|version|schema|url)$|^(?:vault|root|base)(?:[ _-]?(?:path|root|dir))?$|^(?:note|updated|created|说明|描述|备注)$/;
/** An address, a date or a version, or a sentence. */
const NO_PATH =
  /^[a-z][\w+.-]+:|^\S+@\S+$|^v?\d+[-./]\d[\d.:+TZ /-]*$|[.!?。！？]$|[，；]|^(?:[^/ ]+ ){4,}[^/.]+$/;

export function brokenRoute(state: VaultState): Finding[] {
  const { problem, mapPath, routes, outside } = state.control;
  // A half-read map would add false findings to the true one.
  if (problem) {
    const message = problem.message(state.t);
    return [{ rule: 'broken-route', severity: 'error', path: problem.path, message, remedies: [] }];
  }
  if (!mapPath) return [];

  const about = (route: Route) =>
    ({ rule: 'broken-route', severity: 'warning', path: mapPath, subject: route.name }) as const;
  const leaving = outside
    .filter((route) => isMeantAsPath(state, route))
    .map((route) => ({
      ...about(route),
      message: state.t.health.routeOutside(route.name, route.path),
      remedies: [],
    }));
  const gone = routes
    .filter((route) => isGone(state, route) && isMeantAsPath(state, route))
    .map((route): Finding => {
      const path = likelyNewPath(state, route);
      const message = state.t.health.routeGone(route.name, route.path, path);
      if (!path) return { ...about(route), message, remedies: [] };
      return {
        ...about(route),
        message,
        suggestion: path,
        remedies: [{ kind: 'repoint', route: route.name, path }],
      };
    });
  return [...leaving, ...gone];
}

function isGone({ index, control }: VaultState, route: Route): boolean {
  const isThere = (path: string) => path === '' || index.folders.includes(path) || index.files.includes(path);
  return !(
    isThere(route.path) ||
    isThere(patternFreePartOf(route.path)) ||
    // Dot folders are not listed, so nothing is known about them.
    isHidden(route.path) ||
    onDemandFolders(control).includes(route.path)
  );
}

/** A flat map has no marks to tell its routes from the other things that people note down in it. */
function isMeantAsPath({ mapText }: VaultState, { name, path }: Route): boolean {
  const isFlat = keysOfRoutePath(mapText, name)?.length === 1;
  return !isFlat || !(DESCRIPTIVE_KEY.test(name) || NO_PATH.test(path));
}

function likelyNewPath({ index, control }: VaultState, route: Route): string | undefined {
  const isFree = (path: string) =>
    !control.isExcluded(path) && !control.routes.some((other) => other.path === path);
  const fixed = patternFreePartOf(route.path);
  const place = likelyPlace(fixed, index, isFree);
  return place && place + route.path.slice(fixed.length);
}
