import { compareText, isMarkdown } from '../../base/paths';
import type { HealthFinding } from '../../health/finding';
import { onDemandFolders } from '../../health/vault-state';
import { dailyNotePath, today } from '../../vault/config/daily-notes';
import { routeOf, whoMayWrite, type Writers } from '../../vault/config/rights';
import { isDaysInRoot, type Route } from '../../vault/config/route';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import { isMadeOnFirstUse } from '../../vault/layout/usual-routes';

interface Counts {
  notes: number;
  findings: number;
}

export interface RouteTable {
  readonly routes: readonly (Counts & Writers & { readonly route: Route; readonly isMissing: boolean })[];
  /** The top folders that hold notes which no route covers. `''` stands for such notes in the root. */
  readonly unrouted: readonly (Counts & { readonly folder: string })[];
}

/** Counts the notes and findings of each route. A note counts only for the innermost route that holds it. */
export async function routeTableOf(
  context: Context,
  findings: readonly HealthFinding[],
): Promise<RouteTable> {
  const { control, files } = context;
  const counts = new Map<Route | string, Counts>();
  const count = (paths: readonly string[], what: keyof Counts) => {
    for (const path of paths) {
      if (isInSystemFolder(control.folders, path) || control.isIgnored(path)) continue;
      const key = routeOf(context, path) ?? path.slice(0, Math.max(0, path.indexOf('/')));
      const entry = counts.get(key) ?? { notes: 0, findings: 0 };
      entry[what]++;
      counts.set(key, entry);
    }
  };
  await inSlices(context, 'checking', (await files.list('')).files, (paths) =>
    count(paths.filter(isMarkdown), 'notes'),
  );
  await inSlices(context, 'checking', findings, (slice) =>
    count(
      slice.map(({ path }) => path),
      'findings',
    ),
  );

  const routes = [];
  for (const route of [...control.routes].sort((a, b) => compareText(a.path, b.path))) {
    const isMadeLater = isMadeOnFirstUse(route) || onDemandFolders(control).includes(route.path);
    const isMissing = !isMadeLater && !(await files.locate(route.path)).kind;
    // A daily route in the root covers only the daily notes, so the root's own rights would be the wrong answer.
    const path = isDaysInRoot(route) ? dailyNotePath(context, today(context)) : route.path;
    routes.push({
      route,
      isMissing,
      notes: 0,
      findings: 0,
      ...counts.get(route),
      ...whoMayWrite(context, path),
    });
  }
  const unrouted = [...counts].flatMap(([folder, entry]) =>
    typeof folder === 'string' && entry.notes > 0 ? { folder, ...entry } : [],
  );
  return { routes, unrouted: unrouted.sort((a, b) => compareText(a.folder, b.folder)) };
}
