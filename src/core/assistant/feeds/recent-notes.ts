import { isMarkdown, titleOf } from '../../base/paths';
import { dayAfter, dayIn } from '../../base/time';
import { readDate } from '../../markdown/dates/read-date';
import { readProperties } from '../../markdown/properties/read-properties';
import { dailyNotePath, isDailyNote, today } from '../../vault/config/daily-notes';
import { routeOf } from '../../vault/config/rights';
import { routeNamed } from '../../vault/config/route';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { checkExclusionsKnown, isOffLimits, locateFolderOrNote } from '../../vault/search/access';
import { daysInProperties, daysInTitle } from '../../vault/search/note-days';

/** Daily notes are told by their names, in any format, this far back. */
const MAX_NAMED_DAYS = 400;

/** The texts of the notes at a target that are from today or the `days` before. A target that is one note always counts. */
export async function recentNotes(context: Context, target: string, days: number): Promise<string[]> {
  const { control, files } = context;
  await checkExclusionsKnown(context);
  const place = await locateFolderOrNote(context, target);
  if (place.kind === 'file') return [(await files.read(place.path)) ?? ''];

  const route = routeNamed(control.routes, target);
  const isRootDaily = route?.name === 'daily' && route.path === '';
  const takesOwn = isInSystemFolder(control.folders, place.path);
  const now = today(context);
  const since = dayAfter(now, -days);
  const dailyNotes = Array.from({ length: Math.min(days, MAX_NAMED_DAYS) + 1 }, (_, back) =>
    dailyNotePath(context, dayAfter(now, -back)),
  );
  const texts = [];
  for (const path of (await files.list(place.path)).files) {
    if (!isMarkdown(path) || isOffLimits(control, path)) continue;
    // Undo data and rejected proposals hold what was never published.
    if (
      (!takesOwn && isInSystemFolder(control.folders, path)) ||
      (isRootDaily && routeOf(context, path) !== route)
    )
      continue;
    const named = dailyNotes.includes(path) ? now : dayInName(path);
    if (named ? named < since : days <= MAX_NAMED_DAYS && isDailyNote(context, path)) continue;
    const text = (await files.read(path)) ?? '';
    if ((named ?? dayInProperties(text) ?? (await dayOfFile(context, path))) >= since) texts.push(text);
  }
  return texts;
}

/** Also where folders spell it, as in `2026/12/25.md`. */
function dayInName(path: string): string | undefined {
  return (daysInTitle(titleOf(path)) ?? readDate(/20\d\d\/\d\d[/-]\d\d(?!\d)/.exec(path)?.[0]))?.latest;
}

function dayInProperties(text: string): string | undefined {
  return daysInProperties(readProperties(text).properties)
    .map(({ latest }) => latest)
    .sort()
    .pop();
}

async function dayOfFile({ files, control }: Context, path: string): Promise<string> {
  return dayIn(new Date((await files.stat(path))?.modifiedAt ?? 0), control.policy.timezone);
}
