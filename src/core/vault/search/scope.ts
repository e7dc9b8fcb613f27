import { comparablePath, isWithin } from '../../base/vault/paths';
import { routeNamed } from '../config/route';
import { isInSystemFolder, type SystemFolders } from '../config/system-folders';
import { routeOf } from '../config/write-rule';
import type { Context } from '../context';
import type { Contents } from './corpus';
import { isInArchive } from './do-not-ingest';
import { locatePlace } from './reach';
import type { SearchNote } from './search-note';
import { standingsIn, type Standing, type Standings } from './standing';
import { tagKey } from './tags';
import { timelineOf, type Period, type Timeline } from './timeline';

export interface Filter extends Period {
  readonly route?: string | undefined;
  readonly tag?: string | undefined;
  readonly all?: boolean | undefined;
}

export interface Scope {
  readonly notes: readonly SearchNote[];
  /** These two may have to parse a note, so they are asked only about matches. */
  readonly passes: (note: SearchNote) => boolean;
  readonly isHeldBack: (note: SearchNote) => boolean;
  /** Where a period was asked for. */
  readonly dayOf: Timeline | undefined;
  readonly unreadable: number;
}

interface Gathered {
  readonly notes: readonly SearchNote[];
  readonly heldBack: ReadonlySet<SearchNote>;
  readonly unreadable: number;
}

const wholeVaults = new WeakMap<Contents, Gathered & { standings: Standings }>();

export async function scopeOf(context: Context, contents: Contents, filter: Filter): Promise<Scope> {
  const { control } = context;
  const standings = standingsIn(contents, control);
  const place = filter.route === undefined ? undefined : (await locatePlace(context, filter.route)).path;
  const { notes, heldBack, unreadable } =
    place === undefined
      ? wholeVault(contents, standings)
      : gather(
          contents,
          standings.searchable.filter(liesIn(context, place, filter)),
          isOwn(control.folders, place),
        );

  const takesHeldBack = filter.all === true || isInArchive(control, place ?? '');
  const tag = filter.tag === undefined ? undefined : tagKey(filter.tag);
  const dayOf = (filter.since ?? filter.until) ? timelineOf(context, filter) : undefined;
  return {
    notes,
    dayOf,
    unreadable,
    passes: (note) => (tag === undefined || note.hasTag(tag)) && (!dayOf || dayOf(note) !== undefined),
    isHeldBack: (note) => !takesHeldBack && (heldBack.has(note) || note.isMarked),
  };
}

function wholeVault(contents: Contents, standings: Standings): Gathered {
  const known = wholeVaults.get(contents);
  if (known?.standings === standings) return known;
  const gathered = { ...gather(contents, standings.searchable, false), standings };
  wholeVaults.set(contents, gathered);
  return gathered;
}

function gather(contents: Contents, candidates: readonly Standing[], takesOwn: boolean): Gathered {
  const notes: SearchNote[] = [];
  const heldBack = new Set<SearchNote>();
  let unreadable = 0;
  for (const { path, isHeldBack, isInOwnPlace, isUndoData } of candidates) {
    if (isUndoData && !takesOwn) continue;
    const note = contents.note(path);
    if (!note) unreadable++;
    if (!note || (isInOwnPlace && !takesOwn && note.isOwn)) continue;
    notes.push(note);
    if (isHeldBack) heldBack.add(note);
  }
  return { notes, heldBack, unreadable };
}

/** A `daily` route at the vault's root holds only the notes named like days. */
function liesIn(context: Context, place: string, filter: Filter): (standing: Standing) => boolean {
  const route = routeNamed(context.control.routes, filter.route ?? '');
  if (route?.name === 'daily' && place === '') return ({ path }) => routeOf(context, path) === route;
  return ({ path }) => isWithin(path, place);
}

function isOwn(folders: SystemFolders, place: string): boolean {
  return isInSystemFolder(folders, place) || comparablePath(place) === comparablePath(folders.signoff);
}
