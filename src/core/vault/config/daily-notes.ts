import { comparablePath, isWithin, joinPath } from '../../base/paths';
import { dayIn } from '../../base/time';
import type { Context } from '../context';
import type { ControlPlane } from './control-plane';
import { routeNamed } from './route';

export const DEFAULT_DAILY_FORMAT = 'YYYY-MM-DD';

/**
 * Says where daily notes are: by the `daily` route, else by Obsidian's Daily notes settings, else by that plugin's
 * defaults.
 */
export function dailyNotesOf(control: ControlPlane): { folder: string; format: string } {
  const route = routeNamed(control.routes, 'daily');
  return {
    folder: route?.path ?? control.obsidian.dailyFolder ?? '',
    format: route?.format ?? control.obsidian.dailyFormat ?? DEFAULT_DAILY_FORMAT,
  };
}

export function dailyNotePath({ control, dayNames }: Context, day: string): string {
  const { folder, format } = dailyNotesOf(control);
  return joinPath(folder, `${dayNames.format(day, format)}.md`);
}

/**
 * Gives the path that Obsidian's Daily notes plugin uses for a day, if that plugin is set up and the `daily` route
 * disagrees.
 */
export function obsidiansOwnPath(context: Context, day: string): string | undefined {
  const { dailyFolder, dailyFormat } = context.control.obsidian;
  if (!dailyFolder && !dailyFormat) return undefined;
  const name = context.dayNames.format(day, dailyFormat ?? DEFAULT_DAILY_FORMAT);
  const path = joinPath(dailyFolder ?? '', `${name}.md`);
  return comparablePath(path) === comparablePath(dailyNotePath(context, day)) ? undefined : path;
}

export function today({ clock, control }: Context): string {
  return dayIn(clock.now(), control.policy.timezone);
}

export function isDailyNote({ control, dayNames }: Context, path: string): boolean {
  const { folder, format } = dailyNotesOf(control);
  return (
    isWithin(path, folder) &&
    dayNames.matches(path.slice(folder ? folder.length + 1 : 0, -'.md'.length), format)
  );
}
