import type { Context } from '../operation';
import { dayIn } from '../text/time';
import { joinPath } from '../vault/paths';
import type { ControlPlane } from './control-plane';
import { routeNamed } from './route';

export const DEFAULT_DAILY_FORMAT = 'YYYY-MM-DD';

/** The `daily` route, else Obsidian's Daily notes settings, else that plugin's defaults. */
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

export function today({ clock, control }: Context): string {
  return dayIn(clock.now(), control.policy.timezone);
}
