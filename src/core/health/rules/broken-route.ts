import { isHidden, normalizeVaultPath, parentOf } from '../../base/paths';
import { splitDatedPath } from '../../vault/config/dated-path';
import { routeNamed, type Route } from '../../vault/config/route';
import { writtenRoute } from '../../vault/config/route-map';
import { routedHome } from '../../vault/config/system-folders';
import { likelyNewPath } from '../../vault/layout/likely-new-path';
import { patternFreePartOf } from '../../vault/layout/placeholders';
import { isMadeOnFirstUse } from '../../vault/layout/usual-routes';
import { deadRulesIn } from '../dead-rules';
import type { HealthRule, RuleFinding } from '../rule';
import { onDemandFolders, type VaultState } from '../vault-state';

/** Reports a route map that cannot be read, routes that lead nowhere, and prohibitions that match nothing. */
export const brokenRoute: HealthRule = {
  checkVault: (state) => {
    const { problem } = state.control;
    // A half-read map would add false findings to the true one.
    if (problem && problem.kind !== 'lost-place')
      return [{ severity: 'error', path: problem.path, message: problem.message(state.t), fixes: [] }];
    return [...withDeadRules(state, brokenRoutes(state)), ...movedHome(state)];
  },
};

/** A dead `none` route keeps the suggestion of where its folder went. One that matches as a pattern is not broken. */
function withDeadRules({ control, index, t }: VaultState, broken: readonly RuleFinding[]): RuleFinding[] {
  const isProhibition = ({ subject }: RuleFinding) =>
    control.prohibitions.some(({ source, text }) => source === 'route' && text === subject);
  return [
    ...deadRulesIn(control, index, t).map(({ path, subject, message }): RuleFinding => ({
      fixes: [],
      ...broken.find((each) => each.subject === subject),
      severity: 'error',
      path,
      subject,
      message,
    })),
    ...broken.filter((finding) => !isProhibition(finding)),
  ];
}

function brokenRoutes(state: VaultState): RuleFinding[] {
  const { mapPath, routes, outside } = state.control;
  if (!mapPath) return [];

  return [...outside, ...routes.filter((route) => isGone(state, route))].flatMap((route): RuleFinding[] => {
    const { path: written = route.path, isDoubtful } = writtenRoute(state.mapText, route.name) ?? {};
    if (isDoubtful) return [];
    const isOutside = outside.includes(route);
    const isAbsolute = /^(?:[~/\\]|[a-z]:)/i.test(written);
    const tidied = normalizeVaultPath(written);
    const path =
      (isAbsolute ? endingInVault(state, tidied) : undefined) ??
      (isOutside ? undefined : suggestedPath(state, tidied));
    // Such a place may never have been there, so only one beside it can be its new name.
    if (isMadeOnFirstUse(route) && (!path || (!isAbsolute && parentOf(path) !== parentOf(route.path))))
      return [];
    const describe = isOutside ? state.t.health.routeOutside : state.t.health.routeGone;
    return [
      {
        severity: 'warning',
        path: mapPath,
        subject: route.name,
        message: describe(route.name, isAbsolute ? written : route.path, path),
        ...(path && { suggestion: path }),
        fixes: path ? [{ kind: 'repoint', route: route.name, path }] : [],
      },
    ];
  });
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

/** Finds the longest ending of an absolute path that is a path in this vault. */
function endingInVault({ index }: VaultState, path: string): string | undefined {
  const fixed = fixedPartOf(path);
  const [ending] = [...index.folders, ...index.files]
    .filter((each) => fixed.endsWith(`/${each}`))
    .sort((a, b) => b.length - a.length);
  return ending && ending + path.slice(fixed.length);
}

/**
 * Guesses where a route's folder has moved. A date pattern is kept, so that repointing does not change how daily notes
 * are named.
 */
function suggestedPath({ index, control }: VaultState, path: string): string | undefined {
  const isFree = (each: string) =>
    !control.isExcluded(each) && !control.routes.some((other) => other.path === each);
  const fixed = fixedPartOf(path);
  const place = likelyNewPath(fixed, index, isFree);
  return place && place + path.slice(fixed.length);
}

function fixedPartOf(path: string): string {
  return patternFreePartOf(splitDatedPath(path)?.folder ?? path);
}

/** Reports a `signoff` route that does not lead to the product's home. */
function movedHome({ control: { folders, routes, mapPath }, t }: VaultState): RuleFinding[] {
  const [routed, path] = [routedHome(routes), folders.signoff];
  if (!mapPath || routed === path || !routeNamed(routes, 'signoff')) return [];
  return [
    {
      severity: 'warning',
      path: mapPath,
      subject: 'signoff',
      message: t.control.homeMoved(routed, path),
      suggestion: path,
      fixes: [{ kind: 'repoint', route: 'signoff', path }],
    },
  ];
}
