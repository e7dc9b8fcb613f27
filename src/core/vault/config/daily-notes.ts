import { comparablePath, isWithin, joinPath } from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { dayAfter, dayIn } from '../../base/time';
import type { Context } from '../context';
import type { DayNames } from '../ports';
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

const NAMED_PART = /\[.*?\]|(d{2,4}|M{3,4}|Do|L{2,4}|l{2,4})/g;
const LOOKED_BACK = { days: 60, notes: 10 };

/**
 * Obsidian names days and months in the app's language, which it stores outside the vault. So both programs go by the latest
 * daily notes.
 */
export async function dayNamesOfVault(context: Context): Promise<DayNames> {
  const { control, dayNames } = context;
  const pathIn = (names: DayNames, day: string) =>
    comparablePath(dailyNotePath({ ...context, dayNames: names }, day));
  const days = await recentNotes(context, dailyNotesOf(control));
  if (days.every(({ day, notes }) => notes.every((note) => note === pathIn(dayNames, day)))) return dayNames;

  // Languages share some names, so each older note may rule out more of them.
  let fitting = [dayNames, ...(await dayNames.inEveryLanguage())];
  const english = fitting[1] ?? dayNames;
  for (const { day, notes } of days) {
    // Where a day has two notes, the English one is likely an agent's stray.
    const meant = notes.length > 1 ? notes.filter((note) => note !== pathIn(english, day)) : notes;
    const left = fitting.filter((names) => meant.includes(pathIn(names, day)));
    if (left.length > 0) fitting = left;
  }
  return fitting[0] ?? dayNames;
}

/** The latest days that have notes under any names for the day and month, the newest first. None if the format has no names. */
async function recentNotes(context: Context, { folder, format }: { folder: string; format: string }) {
  const withGaps = format.replace(NAMED_PART, (part, named?: string) => (named ? '[\0]' : part));
  if (withGaps === format) return [];
  const { files } = await context.files.list(folder).catch(() => ({ files: [] }));
  const paths = files.map(comparablePath);
  const days = [];
  for (
    let back = 0;
    back <= LOOKED_BACK.days && days.length < LOOKED_BACK.notes && paths.length > 0;
    back++
  ) {
    const day = dayAfter(today(context), -back);
    const name = comparablePath(joinPath(folder, `${context.dayNames.format(day, withGaps)}.md`));
    const pattern = new RegExp(`^${name.split('\0').map(escapeRegExp).join('[^/]+')}$`);
    const notes = paths.filter((path) => pattern.test(path));
    if (notes.length > 0) days.push({ day, notes });
  }
  return days;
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
