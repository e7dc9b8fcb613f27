import { memoize } from '../../base/lazy';
import { comparablePath, isWithin } from '../../base/paths';
import { dayAfter } from '../../base/time';
import type { DayRange } from '../../markdown/dates/read-date';
import { dailyNotesOf, DEFAULT_DAILY_FORMAT } from '../config/daily-notes';
import { routeOf } from '../config/rights';
import { routeNamed } from '../config/route';
import { mayHoldOwnFiles, type SystemFolders } from '../config/system-folders';
import type { Context } from '../context';
import { locateFolderOrNote, tellsOfExcluded } from './access';
import type { CorpusContents } from './corpus';
import { isInArchive } from './do-not-ingest';
import { pathInfoIn, type PathInfo, type PathInfoTable } from './path-info';
import type { SearchNote } from './search-note';
import { tagKey } from './tags';

export interface SearchFilter extends DayFilter {
  readonly route?: string | undefined;
  readonly tag?: string | undefined;
  readonly all?: boolean | undefined;
}

export interface SearchScope {
  /** These all bear on scores and corrections, so none that the caller may not read is among them. */
  readonly notes: readonly SearchNote[];
  /** `passes` and `isHeldBack` may have to parse a note, so they are called only for notes that match the query. */
  readonly passes: (note: SearchNote) => boolean;
  readonly isHeldBack: (note: SearchNote) => boolean;
  /** This is set only when `since` or `until` was given. */
  readonly dayOf: DayFinder | undefined;
  readonly unreadable: number;
}

interface Gathered {
  readonly notes: readonly SearchNote[];
  readonly heldBack: ReadonlySet<SearchNote>;
  readonly unreadable: number;
}

const wholeVaults = new WeakMap<CorpusContents, Gathered & { pathInfo: PathInfoTable }>();

export async function searchScopeOf(
  context: Context,
  contents: CorpusContents,
  filter: SearchFilter,
): Promise<SearchScope> {
  const { control } = context;
  const pathInfo = pathInfoIn(contents, control);
  const within =
    filter.route === undefined ? undefined : (await locateFolderOrNote(context, filter.route)).path;
  const { notes, heldBack, unreadable } =
    within === undefined
      ? wholeVault(contents, pathInfo)
      : gather(
          contents,
          pathInfo.searchable.filter(liesIn(context, within, filter)),
          isOwn(control.folders, within),
        );

  const takesHeldBack = filter.all === true || isInArchive(control, within ?? '');
  const tag = filter.tag === undefined ? undefined : tagKey(filter.tag);
  const dayOf = (filter.since ?? filter.until) ? dayFinderFor(context, filter) : undefined;
  const isWithheld = (note: SearchNote) => note.isOwn && tellsOfExcluded(control, note.text());
  return {
    notes: context.withholds ? notes.filter((note) => !isWithheld(note)) : notes,
    dayOf,
    unreadable:
      unreadable +
      (contents.locked ?? []).filter((path) => isWithin(path, within ?? '') && !control.isIgnored(path))
        .length,
    passes: (note) => (tag === undefined || note.hasTag(tag)) && (!dayOf || dayOf(note) !== undefined),
    isHeldBack: (note) => !takesHeldBack && (heldBack.has(note) || note.isMarked),
  };
}

function wholeVault(contents: CorpusContents, pathInfo: PathInfoTable): Gathered {
  const known = wholeVaults.get(contents);
  if (known?.pathInfo === pathInfo) return known;
  const gathered = { ...gather(contents, pathInfo.searchable, false), pathInfo };
  wholeVaults.set(contents, gathered);
  return gathered;
}

function gather(contents: CorpusContents, candidates: readonly PathInfo[], takesOwn: boolean): Gathered {
  const notes: SearchNote[] = [];
  const heldBack = new Set<SearchNote>();
  let unreadable = 0;
  for (const { path, isHeldBack, mayBeOwn, isUndoData } of candidates) {
    if (isUndoData && !takesOwn) continue;
    const note = contents.note(path);
    if (!note || note.isCutShort) unreadable++;
    if (!note || (mayBeOwn && !takesOwn && note.isOwn)) continue;
    notes.push(note);
    if (isHeldBack) heldBack.add(note);
  }
  return { notes, heldBack, unreadable };
}

/** A `daily` route at the vault's root holds only the notes named like days. */
function liesIn(context: Context, within: string, filter: SearchFilter): (info: PathInfo) => boolean {
  const route = routeNamed(context.control.routes, filter.route ?? '');
  if (route?.name === 'daily' && within === '') return ({ path }) => routeOf(context, path) === route;
  return ({ path }) => isWithin(path, within);
}

function isOwn(folders: SystemFolders, within: string): boolean {
  return mayHoldOwnFiles(folders, within) || comparablePath(within) === comparablePath(folders.signoff);
}

/** A period of days that includes both ends. */
interface DayFilter {
  readonly since?: string | undefined;
  readonly until?: string | undefined;
}

/** Gives a note's first day within the period, if it has one there. */
type DayFinder = (note: SearchNote) => string | undefined;

function dayFinderFor(context: Context, { since = '0', until = '9' }: DayFilter): DayFinder {
  const dailyDayOf = dailyDays(context);
  // A range within one month means every day of it. Any other range is the two ways to read a date such as 01/02/2026.
  const candidatesIn = ({ earliest, latest }: DayRange) =>
    earliest.slice(0, 7) === latest.slice(0, 7) && earliest < since && since <= latest
      ? [since]
      : [earliest, latest];
  return (note) => {
    const daily = dailyDayOf(note.path);
    const days = daily ? [daily] : note.days.flatMap(candidatesIn);
    return days.filter((day) => since <= day && day <= until).sort()[0];
  };
}

/**
 * Makes a function that gives a daily note's day. It looks the name up among all the names of that year, so that
 * reading agrees exactly with how `daily` writes them.
 */
function dailyDays({ control, dayNames }: Context): (path: string) => string | undefined {
  const { folder, format } = dailyNotesOf(control);
  // A name in the default format is read like the date in any other note's title.
  if (format === DEFAULT_DAILY_FORMAT) return () => undefined;
  const daysByName = memoize((year) => {
    const days = new Map<string, string>();
    for (let day = `${year}-01-01`; day.startsWith(year); day = dayAfter(day, 1))
      days.set(comparablePath(dayNames.format(day, format)), day);
    return days;
  });
  const years = /YYYY|gggg/i.test(format) ? /(?=((?:19|20)\d\d))/g : /(?=(\d\d))/g;
  return (path) => {
    if (!isWithin(comparablePath(path), comparablePath(folder))) return undefined;
    const name = path.slice(folder === '' ? 0 : folder.length + 1, -'.md'.length);
    if (!/\d/.test(name) || !dayNames.matches(name, format)) return undefined;
    for (const [, year = ''] of name.matchAll(years)) {
      const day = daysByName(year.padStart(4, '20')).get(comparablePath(name));
      if (day) return day;
    }
    return undefined;
  };
}
