import type { Phrase } from '../../../locales/catalogue';
import { phraseOf, SignoffError } from '../../base/errors';
import { safeNamePart } from '../../base/file-names';
import { compareText, isMarkdown, isWithin, joinPath, nameOf } from '../../base/paths';
import { describeAll } from '../../base/validation';
import { readProperties } from '../../markdown/properties/read-properties';
import { foldersOf, isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import type { LineStore } from '../../vault/line-store';
import { isNewerFormat, isScheduleNote } from '../../vault/own-note';
import { isAhead } from './runs/dated-runs';
import { idOfName, readSchedule, type Schedule } from './schedule';
import { promptIn } from './schedule-note';
import { hasStrayTiming, otherTimingKey, withoutBlankStart, withUsualNames } from './typed-note';

export interface ScheduleSet {
  readonly schedules: readonly Schedule[];
  /** Notes that are meant as schedules, but cannot be read as such. Nothing watches their jobs. */
  readonly unreadable: readonly { readonly path: string; readonly cause: Phrase }[];
}

/** The folders of a list that is kept below the schedules, such as `sources`. */
export function listFolders({ control }: Context, name: string): Pick<LineStore, 'folder' | 'otherFolders'> {
  return {
    folder: joinPath(control.folders.schedules, name),
    otherFolders: foldersOf(control.folders, 'schedules').map((folder) => joinPath(folder, name)),
  };
}

/** Lists the notes that may be schedules. */
export async function schedulePaths({ files, control }: Context): Promise<string[]> {
  const paths = new Set<string>();
  for (const folder of foldersOf(control.folders, 'schedules')) {
    const isInList = (path: string) =>
      ['runs', 'sources'].some((name) => isWithin(path, joinPath(folder, name)));
    for (const path of (await files.list(folder)).files)
      if (isMarkdown(path) && !isInList(path)) paths.add(path);
  }
  // Every sync service names a conflict copy by adding to the name, so the shortest is the original.
  return [...paths].sort((a, b) => nameOf(a).length - nameOf(b).length || compareText(a, b));
}

export async function loadSchedules(context: Context): Promise<ScheduleSet> {
  const byId = new Map<string, Schedule>();
  const unreadable = [];
  for (const path of await schedulePaths(context)) {
    await context.pace?.();
    try {
      const schedule = await readScheduleNote(context, path);
      if (schedule && !byId.has(schedule.id)) byId.set(schedule.id, schedule);
    } catch (error) {
      unreadable.push({ path, cause: phraseOf(error) });
    }
  }
  return { schedules: [...byId.values()].sort((a, b) => compareText(a.id, b.id)), unreadable };
}

/**
 * Finds a schedule by its id or name. Throws when a note of that name cannot be read, or two schedules share the name.
 */
export function scheduleNamed({ schedules, unreadable }: ScheduleSet, name: string): Schedule | undefined {
  const wanted = idOfName(name);
  const named = schedules.filter((each) => idOfName(each.name) === wanted);
  const found = schedules.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found;
  if (named.length > 0)
    throw new SignoffError('invalid-input', (t) =>
      t.schedules.several(
        name,
        named.map(({ id }) => id),
      ),
    );
  // The title of a note holds only the start of a long name.
  const titles = [wanted, idOfName(safeNamePart(name, 60))];
  const broken = unreadable.find(({ path }) => titles.includes(idOfName(nameOf(path).slice(0, -3))));
  if (broken) throw new SignoffError('invalid-input', (t) => t.input.inFile(broken.path, broken.cause(t)));
  return undefined;
}

export async function getSchedule(context: Context, name: string): Promise<Schedule> {
  const schedule = scheduleNamed(await loadSchedules(context), name);
  if (schedule) return schedule;
  throw new SignoffError('not-found', (t) => t.schedules.notFound(name));
}

export async function readScheduleNote(
  { files, control, clock }: Context,
  path: string,
): Promise<Schedule | undefined> {
  const text = withoutBlankStart((await files.read(path)) ?? '');
  const { properties, damage } = readProperties(text);
  if (damage && /^(?:signoff: schedule|cron:|every:|schedule: *[*@\d])/im.test(text))
    throw new SignoffError('invalid-input', (t) => t.schedules.badProperties(damage.line ?? 1, damage.cause));
  if (!isScheduleNote(properties) && properties.signoff === undefined && hasStrayTiming(text))
    throw new SignoffError('invalid-input', (t) => t.schedules.strayTiming);
  const isAmongOwn = isInSystemFolder(control.folders, path) && properties.signoff === undefined;
  const otherKey = isAmongOwn && !isScheduleNote(properties) && otherTimingKey(properties);
  if (otherKey) throw new SignoffError('invalid-input', (t) => t.schedules.otherTiming(otherKey));
  if (!isScheduleNote(properties)) return undefined;
  if (isNewerFormat(properties)) throw new SignoffError('invalid-input', (t) => t.records.newer);
  const { value, problems } = readSchedule(
    path,
    withUsualNames(properties),
    promptIn(text),
    control.policy.timezone,
  );
  if (problems) throw new SignoffError('invalid-input', describeAll(problems));
  // A clock that was ahead must not put off every due time.
  return value && isAhead(value.since ?? 0, clock.now().getTime()) ? { ...value, since: undefined } : value;
}
