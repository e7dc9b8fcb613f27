import { parseISO } from 'date-fns/parseISO';
import { foldAgentName } from '../caller';
import type { ControlPlane } from '../control/control-plane';
import { findName } from '../control/instructions';
import { kindOf } from '../control/route';
import type { Context } from '../operation';
import { parseEntryLines } from '../text/entry-line';
import { dayAfter, isDay } from '../text/time';
import { compareText, isMarkdown, isWithin, nameOf } from '../vault/paths';
import { readForeignLog } from './foreign-log';
import { toLogEntry, type LogEntry } from './log-entry';

export interface LogFilter {
  /** An agent, with its profiles, or `person`. */
  readonly by?: string;
  /** Days as the writer saw them, both included. */
  readonly since?: string;
  readonly until?: string;
  /** A note, a folder, or any part of a path. */
  readonly path?: string;
  readonly limit: number;
}

export interface LogPage {
  /** Newest first. */
  readonly entries: LogEntry[];
  readonly more: boolean;
}

/** Reads day by day from the newest, and stops when it has enough. */
export async function readLog(context: Context, filter: LogFilter): Promise<LogPage> {
  const { files, control } = context;
  const trees = await Promise.all(logPlaces(control).map((folder) => files.list(folder)));
  const dated = [...new Set(trees.flatMap((tree) => tree.files))]
    .filter((path) => isMarkdown(path) && (isWithin(path, control.places.logs) || !control.isExcluded(path)))
    .flatMap((path) => {
      const day = nameOf(path).slice(0, 10);
      return isDay(day) && isInPeriod(day, filter) ? [{ path, day }] : [];
    })
    .sort((a, b) => compareText(b.day, a.day) || compareText(a.path, b.path));

  // By id, so that lines which a sync doubled, or left in a conflict copy, count once.
  const found = new Map<string, LogEntry>();
  const take = async (path: string, day?: string) => {
    const text = (await files.read(path)) ?? '';
    const own = parseEntryLines(text).flatMap((line) => toLogEntry(line) ?? []);
    const entries = own.length > 0 ? own.reverse() : readForeignLog(path, text, day);
    for (const entry of entries) if (matches(entry, filter)) found.set(entry.id, entry);
  };

  let lastDay = '';
  for (const { path, day } of dated) {
    if (day < lastDay) break;
    await take(path, day);
    // One day more, because writers in other zones file the same moment under another day.
    if (!lastDay && found.size > filter.limit) lastDay = dayAfter(day, -1);
  }
  for (const path of await foreignLogs(context)) await take(path);

  const entries = [...found.values()]
    .map((entry) => ({ entry, time: parseISO(entry.at).getTime() }))
    .sort((a, b) => b.time - a.time)
    .map(({ entry }) => entry);
  return { entries: entries.slice(0, filter.limit), more: entries.length > filter.limit };
}

/** Whether a change to this file can change what `readLog` gives. */
export function feedsLog(control: ControlPlane, path: string): boolean {
  return logPlaces(control).some((place) => isWithin(path, place)) || /^log\.md$/i.test(path);
}

/** The product's log folder, and the folders and notes that the map calls logs. */
function logPlaces({ routes, places }: ControlPlane): string[] {
  return [places.logs, ...routes.filter((route) => kindOf(route) === 'logs').map(({ path }) => path)];
}

async function foreignLogs({ control, files }: Context): Promise<string[]> {
  const inRoot = findName(await files.listRoot(), 'log.md');
  const paths = new Set([...logPlaces(control).filter(isMarkdown), ...(inRoot ? [inRoot] : [])]);
  return [...paths].filter((path) => !control.isExcluded(path));
}

function isInPeriod(day: string, { since, until }: LogFilter): boolean {
  return (!since || day >= since) && (!until || day <= until);
}

function matches(entry: LogEntry, filter: LogFilter): boolean {
  const by = filter.by && foldAgentName(filter.by);
  const part = filter.path?.normalize('NFC').toLowerCase();
  return (
    isInPeriod(entry.at.slice(0, 10), filter) &&
    (!by || isWithin(entry.agent, by)) &&
    (!part || [...entry.paths, entry.source ?? ''].some((path) => path.toLowerCase().includes(part)))
  );
}
