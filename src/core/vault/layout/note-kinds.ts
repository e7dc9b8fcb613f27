import { memoize } from '../../base/lazy';
import { isWithin, nameOf, parentOf } from '../../base/paths';
import type { Note } from '../../markdown/note-index';
import { DEFAULT_DAILY_FORMAT } from '../config/daily-notes';
import { routeKindOf, type Route } from '../config/route';
import { finishedFolder, systemFoldersOf } from '../config/system-folders';
import type { Context } from '../context';

/**
 * When several kinds apply to a note, the first wins. An earlier kind is exempt from every check that a later one is.
 */
const KINDS = ['own', 'logs', 'templates', 'archive', 'raw', 'daily', 'index', 'scratch'] as const;

const YEAR = /(?:19|20)\d\d/;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const ISO_PERIOD = /^\d{4}-(?:\d\d-\d\d|0[1-9]|1[0-2]|W\d\d?|Q[1-4])$/;

/** `own` is a record, a dropped file or another of the product's notes. Most notes have no kind. */
export type NoteKind = (typeof KINDS)[number];

export interface NoteKinds {
  readonly of: (note: Note) => NoteKind | undefined;
  /** Whether a link names the note of a day, week, month or quarter, written or not. */
  readonly isDateName: (link: string) => boolean;
}

interface Area {
  /** The folder or note, in lower case. */
  readonly path: string;
  readonly kind: NoteKind;
}

export function noteKindsIn(context: Context, routes: readonly Route[]): NoteKinds {
  const areas = areasOf(context, routes);
  const noteAreas = new Set(areas.map((area) => area.path));
  const kindAt = (path: string) => areas.find((area) => isWithin(path, area.path))?.kind;
  const kindOfFolder = memoize(kindAt);
  const { dayNames, control } = context;

  const dailyRoutes = routes.filter((route) => routeKindOf(route) === 'daily');
  const format = control.obsidian.dailyFormat ?? DEFAULT_DAILY_FORMAT;
  const formats = [...new Set([format, ...dailyRoutes.flatMap((route) => route.format ?? [])])];
  const hasDaysInRoot = !control.obsidian.dailyFolder || dailyRoutes.some((route) => route.path === '');
  // Parsing by a format is slow, so it is skipped for the usual format and for names that hold no year.
  const matches = (name: string, pattern: string) =>
    pattern === DEFAULT_DAILY_FORMAT
      ? ISO_DAY.test(name)
      : (pattern.includes('YYYY') ? YEAR : /\d/).test(name) && dayNames.matches(name, pattern);
  const isDayInRoot = (path: string) =>
    formats.some((each) => each.includes('/') === path.includes('/') && matches(path.slice(0, -3), each));

  return {
    of({ path, properties }) {
      if (properties.signoff !== undefined && properties.signoff_version !== undefined) return 'own';
      const lower = path.toLowerCase();
      if (noteAreas.has(lower)) return kindAt(lower);
      return kindOfFolder(parentOf(lower)) ?? (hasDaysInRoot && isDayInRoot(path) ? 'daily' : undefined);
    },
    isDateName(link) {
      const name = nameOf(link);
      return ISO_PERIOD.test(name) || formats.some((each) => matches(name, nameOf(each)));
    },
  };
}

function areasOf({ control }: Context, routes: readonly Route[]): Area[] {
  const { dailyFolder, dailyTemplate, templatesFolder } = control.obsidian;
  const areas: [path: string | undefined, kind: NoteKind | undefined][] = [
    ['index.md', 'index'],
    ['log.md', 'logs'],
    [finishedFolder(control.folders), 'own'],
    [dailyFolder, 'daily'],
    [templatesFolder, 'templates'],
    [dailyTemplate && `${dailyTemplate}.md`, 'templates'],
  ];
  for (const route of routes) {
    areas.push([route.path, routeKindOf(route)], [route.path, route.write === 'create' ? 'raw' : undefined]);
  }
  // The `signoff` folder itself may be one that the person keeps notes in too.
  for (const { store, path, isShared } of [...control.folders.places, ...systemFoldersOf(routes).places]) {
    if (store === 'logs' || !isShared) areas.push([path, store === 'logs' ? 'logs' : 'own']);
  }
  return areas
    .flatMap(([path, kind]) => (path && kind ? [{ path: path.toLowerCase(), kind }] : []))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}
