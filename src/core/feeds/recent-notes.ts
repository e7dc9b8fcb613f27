import { dailyNotePath, dailyNotesOf, today } from '../control/daily-notes';
import { isOwnPlace } from '../control/places';
import { routeNamed } from '../control/route';
import { routeOf } from '../control/write-rule';
import { readDate } from '../health/written-dates';
import { readProperties } from '../notes/properties';
import type { Context } from '../operation';
import { checkExclusionsKnown, isOutOfReach, locatePlace } from '../search/reach';
import { dayAfter, dayIn } from '../text/time';
import { isMarkdown, isWithin, titleOf } from '../vault/paths';

const DATE_PROPERTY =
  /^(?:date|created|updated|modified|(?:date|last)[ _-]?(?:created|modified|updated)|日期)$/i;
/** Daily notes are told by their names, in any format, this far back. */
const MAX_NAMED_DAYS = 400;

/** The texts of the notes at a target that are from today or the `days` before. A target that is one note always counts. */
export async function recentNotes(context: Context, target: string, days: number): Promise<string[]> {
  const { control, files } = context;
  await checkExclusionsKnown(context);
  const place = await locatePlace(context, target);
  if (place.kind === 'file') return [(await files.read(place.path)) ?? ''];

  const route = routeNamed(control.routes, target);
  const isRootDaily = route?.name === 'daily' && route.path === '';
  const takesOwn = isOwnPlace(control.places, place.path);
  const now = today(context);
  const since = dayAfter(now, -days);
  const dailyNotes = Array.from({ length: Math.min(days, MAX_NAMED_DAYS) + 1 }, (_, back) =>
    dailyNotePath(context, dayAfter(now, -back)),
  );
  const texts = [];
  for (const path of (await files.list(place.path)).files) {
    if (!isMarkdown(path) || isOutOfReach(control, path)) continue;
    // Undo data and rejected proposals hold what was never published.
    if ((!takesOwn && isOwnPlace(control.places, path)) || (isRootDaily && routeOf(context, path) !== route))
      continue;
    const named = dailyNotes.includes(path) ? now : dayInName(path);
    if (named ? named < since : days <= MAX_NAMED_DAYS && isDailyNote(context, path)) continue;
    const text = (await files.read(path)) ?? '';
    if ((named ?? dayInProperties(text) ?? (await dayOfFile(context, path))) >= since) texts.push(text);
  }
  return texts;
}

function isDailyNote({ control, dayNames }: Context, path: string): boolean {
  const { folder, format } = dailyNotesOf(control);
  return (
    isWithin(path, folder) &&
    dayNames.matches(path.slice(folder ? folder.length + 1 : 0, -'.md'.length), format)
  );
}

/** A whole date only, also as `2026/12/25`: a name may hold a version or a paper's id. */
function dayInName(path: string): string | undefined {
  const [written] =
    /(?<![\d.])(?:19|20)\d\d(?:[-._年]\d\d?[-._月]\d\d?|\d{4})(?!\d)|(?<!\d)\d\d[-.]\d\d[-.]20\d\d(?!\d)|^20\d\d-\d\d$/.exec(
      titleOf(path),
    ) ??
    /20\d\d\/\d\d[/-]\d\d(?!\d)/.exec(path) ??
    [];
  return readDate(written)?.latest;
}

function dayInProperties(text: string): string | undefined {
  const { properties } = readProperties(text);
  return readDate(
    Object.keys(properties).flatMap((key) => (DATE_PROPERTY.test(key) ? [properties[key]] : [])),
  )?.latest;
}

async function dayOfFile({ files, control }: Context, path: string): Promise<string> {
  return dayIn(new Date((await files.stat(path))?.modifiedAt ?? 0), control.policy.timezone);
}
