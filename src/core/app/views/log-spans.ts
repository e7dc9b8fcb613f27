import { nameOf } from '../../base/paths';
import { dayAfter, isDay } from '../../base/time';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { foreignLogs, logLocations, matcherFor, readLog, type LogFilter } from '../../writes/log/read-log';
import { UNDO_DAYS } from '../../writes/log/undo-state';

/**
 * A period of the log that is read in one piece. The spans cover all time: the newest has no end, the oldest no start.
 */
export interface LogSpan {
  readonly since?: string;
  readonly until?: string;
  /** Changes whenever a log file for this span changes. */
  readonly signature: string;
}

/** One span for each week that has log files, the newest first. No file's content is read. */
export async function logSpans(context: Context): Promise<LogSpan[]> {
  const { files, control } = context;
  const changeOf = async (path: string) => {
    const stat = await files.stat(path);
    return stat ? (stat.modifiedAt % DAY) + stat.size : 0;
  };
  const trees = await Promise.all(logLocations(control).map((folder) => files.list(folder)));
  const changes = new Map<number, number>();
  const weeks = new Set<number>();
  for (const path of trees.flatMap((tree) => tree.files)) {
    const day = nameOf(path).slice(0, 10);
    if (!isDay(day)) continue;
    const [number, change] = [Date.parse(day) / DAY, await changeOf(path)];
    weeks.add(weekOf(number));
    // A writer in another zone files an entry under the day before or after.
    for (const week of new Set([weekOf(number - 1), weekOf(number + 1)]))
      changes.set(week, (changes.get(week) ?? 0) + change);
  }
  const undated = await Promise.all((await foreignLogs(context)).map(changeOf));

  const newestFirst = weeks.size > 0 ? [...weeks].sort((a, b) => b - a) : [0];
  return newestFirst.map((week, at) => {
    const newer = newestFirst[at - 1];
    return {
      since: at < newestFirst.length - 1 ? firstDayOf(week) : undefined,
      until: newer === undefined ? undefined : dayAfter(firstDayOf(newer), -1),
      signature: [newer, changes.get(week), ...undated].join(),
    };
  });
}

/**
 * The entries of a span that pass a filter, and all of its undos, since an undo that the filter hides counts all the
 * same. With `isAlone`, no newer span will be read, so the undos of the days that follow are included.
 */
export async function readSpan(
  context: Context,
  filter: Pick<LogFilter, 'by' | 'since' | 'until'>,
  isAlone: boolean,
) {
  const { since, until } = filter;
  const last = until && isAlone ? dayAfter(until, UNDO_DAYS + 1) : until;
  const { entries, unreadable } = await readLog(context, { since, until: last, limit: Infinity });
  return {
    entries: entries.filter(matcherFor(context, { ...filter, limit: Infinity })),
    undos: entries.filter(({ undoes }) => undoes),
    unreadable,
  };
}

const weekOf = (dayNumber: number) => Math.floor(dayNumber / 7);

const firstDayOf = (week: number) => new Date(week * 7 * DAY).toISOString().slice(0, 10);
