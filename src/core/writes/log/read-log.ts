import { parseISO } from 'date-fns/parseISO';
import { normalizeAgentName } from '../../base/caller';
import { phraseOf } from '../../base/errors';
import { memoize } from '../../base/lazy';
import { compareText, isMarkdown, isWithin, joinPath, nameOf } from '../../base/paths';
import { parseEntryLines } from '../../base/text/entry-line';
import { inertCode } from '../../base/text/inert';
import { toCaseless } from '../../base/text/normalize';
import { dayAfter, isDay, startOfDayIn } from '../../base/time';
import type { ControlPlane } from '../../vault/config/control-plane';
import { today } from '../../vault/config/daily-notes';
import { findName } from '../../vault/config/instructions';
import { routeKindOf } from '../../vault/config/route';
import { foldersOf, isInSystemFolder } from '../../vault/config/system-folders';
import { isPrivate, isProposalNote } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { isOwnFile } from '../../vault/own-note';
import { lockedFolders, type Unreadable } from '../../vault/unreadable';
import { unfinishedWrites } from '../journal/journal';
import { readForeignLog } from './foreign-log';
import { HIDDEN_ACTIONS } from './hidden-actions';
import { toLogEntry, type LogEntry } from './log-entry';

const OWN_HEAD = /^---\r?\nsignoff: log\r?\n/;

export interface LogFilter {
  /** An agent, with its profiles, or `person`. */
  readonly by?: string;
  /** Days in the vault's time zone, both included. */
  readonly since?: string;
  readonly until?: string;
  /** A note, a folder, or any part of a path. */
  readonly path?: string;
  /** Exactly this file. */
  readonly note?: string;
  /** Only the product's own lines that hold this text. With `since`, the older months are not even listed. */
  readonly holding?: string;
  /** Whether to include the lines with one of the `HIDDEN_ACTIONS`. */
  readonly withHidden?: boolean;
  readonly limit: number;
}

export interface LogPage {
  /** Newest first. */
  readonly entries: LogEntry[];
  readonly more: boolean;
  /** The log's notes that could not be read. Their entries are missing. */
  readonly unreadable: Unreadable[];
}

/** Reads the log day by day from the newest, and stops once it has `limit` entries. */
export async function readLog(context: Context, filter: LogFilter): Promise<LogPage> {
  const { files, control } = context;
  const matches = matcherFor(context, filter);
  // Read one extra day on each side, here and below: a writer in another time zone may file an entry under that day.
  const [first, last] = [
    filter.since && dayAfter(filter.since, -1),
    filter.until && dayAfter(filter.until, 1),
  ];
  const { notes: dated, locked: unreadable } = await listLogNotes(
    context,
    first,
    last,
    filter.holding && first ? monthFolders(context, first) : undefined,
  );

  // Entries are keyed by id, so that lines which a sync doubled, or left in a conflict copy, count once.
  const found = new Map<string, LogEntry>();
  const take = async (path: string, day?: string) => {
    const text = await files
      .read(path)
      .catch((error: unknown) => void unreadable.push({ path, message: phraseOf(error)(context.t) }));
    if (!text) return;
    if (filter.note && OWN_HEAD.test(text) && !text.includes(inertCode(filter.note))) return;
    const lines = isOwnFile(control.folders, path, text) ? parseEntryLines(text, filter.holding) : [];
    const own = lines.flatMap((line) => toLogEntry(line) ?? []);
    const entries = own.length > 0 || filter.holding ? own.reverse() : readForeignLog(path, text, day);
    for (const entry of entries) if (matches(entry)) found.set(entry.id, entry);
  };

  let lastDay = '';
  for (const [at, { path, day }] of dated.entries()) {
    if (day < lastDay) break;
    await context.progress?.('log', at + 1, dated.length);
    await take(path, day);
    if (!lastDay && found.size > filter.limit) lastDay = dayAfter(day, -1);
  }
  for (const path of filter.holding ? [] : await foreignLogs(context)) await take(path);
  for (const { entry } of await unfinishedWrites(context)) if (matches(entry)) found.set(entry.id, entry);

  const entries = [...found.values()]
    .map((entry) => ({ entry, time: entryTime(entry) }))
    .sort((a, b) => b.time - a.time)
    .map(({ entry }) => entry);
  return { entries: entries.slice(0, filter.limit), more: entries.length > filter.limit, unreadable };
}

/** Lists the log's notes that are named after a day, the newest first, and its folders that could not be opened. */
export async function listLogNotes(
  context: Context,
  first?: string,
  last?: string,
  folders = logLocations(context.control),
) {
  const { files, control } = context;
  const trees = await Promise.all(folders.map((folder) => files.list(folder)));
  const isRealDay = memoize(isDay);
  const notes = [...new Set(trees.flatMap((tree) => tree.files))]
    .map((path) => ({ path, day: nameOf(path).slice(0, 10) }))
    .filter(({ path, day }) => isMarkdown(path) && isBetween(day, first, last) && isRealDay(day))
    .filter(({ path }) => isInSystemFolder(control.folders, path) || !control.isExcluded(path))
    .sort((a, b) => compareText(b.day, a.day) || compareText(a.path, b.path));
  return { notes, locked: trees.flatMap((tree) => lockedFolders(context, tree)) };
}

/** Where the product has put its entries from that day on. */
function monthFolders(context: Context, first: string): string[] {
  const months = new Set<string>();
  for (let day = dayAfter(today(context), 1); day >= first; day = dayAfter(day, -1))
    months.add(day.slice(0, 7));
  return foldersOf(context.control.folders, 'logs').flatMap((folder) =>
    [...months].map((month) => joinPath(folder, month)),
  );
}

/** An entry's time in epoch milliseconds. Only entries from a foreign log can lack an offset or a time of day. */
export function entryTime({ at, source }: Pick<LogEntry, 'at' | 'source'>): number {
  return source ? parseISO(at).getTime() : Date.parse(at);
}

/** Whether a change to this file can change what `readLog` gives. */
export function feedsLog(control: ControlPlane, path: string): boolean {
  return logLocations(control).some((location) => isWithin(path, location)) || /^log\.md$/i.test(path);
}

/** The product's log folders, and the folders and notes that the map calls logs. */
export function logLocations({ routes, folders }: ControlPlane): string[] {
  const routed = routes.filter((route) => routeKindOf(route) === 'logs').map(({ path }) => path);
  return [...new Set([...foldersOf(folders, 'logs'), ...routed])];
}

export async function foreignLogs({ control, files }: Context): Promise<string[]> {
  const inRoot = findName(await files.listRoot(), 'log.md');
  const paths = new Set([...logLocations(control).filter(isMarkdown), ...(inRoot ? [inRoot] : [])]);
  return [...paths].filter((path) => !control.isExcluded(path));
}

function isBetween(day: string, since?: string, until?: string): boolean {
  return (!since || day >= since) && (!until || day <= until);
}

export function matcherFor({ control, withholds }: Context, filter: LogFilter) {
  const { by, since, until, path, note, withHidden } = filter;
  const zone = control.policy.timezone;
  const agent = by && normalizeAgentName(by);
  const part = path && toCaseless(path);
  const start = since ? startOfDayIn(since, zone) : -Infinity;
  const end = until ? startOfDayIn(dayAfter(until, 1), zone) : Infinity;
  const isInPeriod = ({ at, source }: LogEntry) =>
    source ? isBetween(at.slice(0, 10), since, until) : Date.parse(at) >= start && Date.parse(at) < end;
  return (entry: LogEntry): boolean =>
    (withHidden === true || !HIDDEN_ACTIONS.includes(entry.action)) &&
    isInPeriod(entry) &&
    (!note || entry.paths.includes(note)) &&
    (!agent ||
      [entry.agent, entry.author ?? '', entry.relayed ?? ''].some((name) => isWithin(name, agent))) &&
    (!part ||
      [...entry.paths, entry.source ?? ''].some(
        (each) =>
          each.toLowerCase().includes(part) &&
          !(withholds && (isPrivate(control, each) || isProposalNote(control, each))),
      ));
}
