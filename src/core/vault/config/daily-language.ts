import { comparablePath, joinPath } from '../../base/paths';
import { escapeRegExp } from '../../base/text/patterns';
import { dayAfter } from '../../base/time';
import type { Context } from '../context';
import type { DayNames } from '../ports';
import { dailyNotePath, dailyNotesOf, isDailyNote, today } from './daily-notes';

/** Literal text, or else a token that moment writes by the language. */
const FORMAT_PART = /\[.*?\]|(d{2,4}|M{3,4}|Do|L{2,4}|l{2,4}|w{1,2}|gg(?:gg)?)/g;
/** A week of notes shows the names of the days, and one note of each earlier month shows that month's. */
const LOOKED_BACK = { days: 400, notesInARow: 7 };

/**
 * Obsidian names days and months, and counts weeks, by the app's language, which it stores outside the vault. So both
 * programs go by the latest daily notes.
 */
export async function dayNamesOfVault(context: Context): Promise<DayNames> {
  const { control, files, dayNames } = context;
  const { folder, format } = dailyNotesOf(control);
  const withGaps = format.replace(FORMAT_PART, (part, token?: string) => (token ? '[\0]' : part));
  if (withGaps === format) return dayNames;
  const listed = (await files.list(folder).catch(() => ({ files: [] }))).files;
  const notes = listed.map((path) => ({ path, comparable: comparablePath(path) }));
  const notesLike = (day: string) => {
    const name = comparablePath(joinPath(folder, `${dayNames.format(day, withGaps)}.md`));
    const pattern = new RegExp(`^${name.split('\0').map(escapeRegExp).join('[^/]+')}$`);
    return notes.filter(({ comparable }) => pattern.test(comparable)).map(({ path }) => path);
  };

  // The other languages take time to load, so they are tried only once a note shows that they are needed.
  if (notes.length === 0 || !narrow(context, [dayNames], notesLike).sawOthers) return dayNames;
  const languages = await dayNames.inEveryLanguage();
  return narrow(context, [dayNames, ...languages], notesLike, languages[0]).fitting[0] ?? dayNames;
}

/** Languages share some names, so each older note may rule out more of them. */
function narrow(
  context: Context,
  languages: readonly DayNames[],
  notesLike: (day: string) => string[],
  english?: DayNames,
) {
  const pathIn = (dayNames: DayNames, day: string) =>
    comparablePath(dailyNotePath({ ...context, dayNames }, day));
  const countsWeeks = /w/.test(dailyNotesOf(context.control).format.replace(/\[.*?\]/g, ''));
  let [fitting, sawOthers, fitted, lastMonth] = [languages, false, 0, ''];
  for (let back = 0; back <= LOOKED_BACK.days && !(english && fitting.length === 1); back++) {
    const day = dayAfter(today(context), -back);
    const notes = fitted >= LOOKED_BACK.notesInARow && day.startsWith(lastMonth) ? [] : notesLike(day);
    if (notes.length === 0) continue;
    // Where the month has only a name, the notes of other months are alike too.
    const usual = pathIn(context.dayNames, day);
    sawOthers ||= notes.some(
      (note) => comparablePath(note) !== usual && (countsWeeks || !isDailyNote(context, note)),
    );

    const left = fitting.filter((names) => notes.map(comparablePath).includes(pathIn(names, day)));
    if (left.length === 0) continue;
    // Where a day has two notes, the English one is likely an agent's stray.
    const others = left.filter((names) => english && pathIn(names, day) !== pathIn(english, day));
    [fitting, fitted, lastMonth] = [others.length > 0 ? others : left, fitted + 1, day.slice(0, 7)];
  }
  return { fitting, sawOthers };
}
