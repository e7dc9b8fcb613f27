import { isOwnPlace } from '../control/places';
import { routeNamed } from '../control/route';
import { routeOf } from '../control/write-rule';
import type { Context } from '../operation';
import { foldPath, isWithin } from '../vault/paths';
import type { Contents } from './corpus';
import { isInArchive } from './do-not-ingest';
import { locatePlace } from './reach';
import type { SearchNote } from './search-note';
import { standingsIn } from './standing';
import { tagKey } from './tags';

export interface Filter {
  readonly route?: string | undefined;
  readonly tag?: string | undefined;
  readonly all?: boolean | undefined;
}

export interface Scope {
  readonly notes: readonly SearchNote[];
  /** These two may have to parse a note, so they are asked only about matches. */
  readonly passes: (note: SearchNote) => boolean;
  readonly isHeldBack: (note: SearchNote) => boolean;
}

export async function scopeOf(context: Context, contents: Contents, filter: Filter): Promise<Scope> {
  const { control } = context;
  const place = filter.route === undefined ? '' : (await locatePlace(context, filter.route)).path;
  const route = routeNamed(control.routes, filter.route ?? '');
  // A `daily` route at the vault's root holds only the notes named like days.
  const onlyDays = route?.name === 'daily' && place === '';
  const takesOwn = isOwnPlace(control.places, place) || foldPath(place) === foldPath(control.places.signoff);
  const takesHeldBack = filter.all === true || isInArchive(control, place);

  const notes: SearchNote[] = [];
  const heldBack = new Set<SearchNote>();
  for (const { path, isHeldBack, isInOwnPlace, isUndoData } of standingsIn(contents, control).searchable) {
    if (!isWithin(path, place) || (isUndoData && !takesOwn)) continue;
    if (onlyDays && routeOf(context, path) !== route) continue;
    const note = contents.note(path);
    if (!note || (isInOwnPlace && !takesOwn && note.isOwn)) continue;
    notes.push(note);
    if (isHeldBack) heldBack.add(note);
  }

  const tag = filter.tag === undefined ? undefined : tagKey(filter.tag);
  return {
    notes,
    passes: (note) =>
      tag === undefined || (note.key.includes(tag) && note.tags.some((each) => isWithin(each, tag))),
    isHeldBack: (note) => !takesHeldBack && (heldBack.has(note) || note.isMarked),
  };
}
