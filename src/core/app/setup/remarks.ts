import type { Phrase } from '../../../locales/catalogue';
import { routeNamed, type Route } from '../../vault/config/route';
import type { Context } from '../../vault/context';

export function dailyRemarks({ control }: Context, routes: readonly Route[]): Phrase[] {
  const routed = routeNamed(routes, 'daily')?.path;
  const { dailyFolder } = control.obsidian;
  if (routed === dailyFolder || routed === '') return [];
  return [
    (t) =>
      dailyFolder ? t.setup.dailyFolderGone(dailyFolder, routed) : t.setup.pointDailyNotes(routed ?? ''),
  ];
}

/** Once any row of the ownership table names a role, a row in other words has none. */
export function roleRemarks({ control: { owners, instructions } }: Context): Phrase[] {
  if (!instructions) return [];
  return owners
    .filter(({ roles }) => roles?.length === 0)
    .map(
      ({ agent }) =>
        (t) =>
          t.setup.noRole(agent, instructions.path),
    );
}

export function keptMap(path: string): Phrase {
  return (t) => t.setup.keptMap(path);
}
