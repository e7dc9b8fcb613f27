import { readDate } from '../../markdown/dates/read-date';
import { readStatus } from '../../markdown/properties/freshness-properties';
import { readProperties } from '../../markdown/properties/read-properties';

/** Matches the names of notes that exist to say how things stand now. */
const CURRENT_NAME =
  /(?:^|\/)[^\p{L}/]*(?:(?:current|master|project|system|vault|active)[ _-]?(?:state|status|focus|context|work|projects|priorities|tasks|plan|goals)|now|status|hot|dashboard|(?:当前|當前|目前|项目|專案)(?:状态|狀態|进展|進展|进度|進度|重点|工作)|现状|現狀|近况|近況|(?:trạng thái|tình hình|công việc) hiện tại|hiện tại)\.md$/iu;
const DATE =
  /\d{4}(?:[-/.]\d\d?[-/.]\d\d?|年\d\d?月\d\d?日)|\d\d?[/.]\d\d?[/.]\d{4}|\b[A-Z][a-z]{2,8} \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8} \d{4}/g;
/** Matches the words before a date by which a note dates itself. */
const DATING =
  /(?:updated?|as of|verified|current(?: \w+)?|更新(?:时间|時間|日期|于|於)?|截至|截止|cập nhật(?: lần cuối)?|tính đến)(?: on| ngày)?[^\p{L}\p{N}]{0,8}$/iu;

/** Matches `**Status:** Done` and the like, at the start of a line or of one of its fields. */
const STATUS_LINE = /(?:^|[|·])[ >*_-]*(?:status|状态|狀態|trạng thái)[*_]*[:：]([^|·,;，；\n]*)/im;
/** Further down, a status is that of some part of the note. */
const HEAD_LENGTH = 400;

/** Whether a note's first lines give it a finished status. */
export function callsItselfFinished(note: string): boolean {
  const { bodyStart } = readProperties(note);
  const [head = ''] = note
    .slice(bodyStart, bodyStart + HEAD_LENGTH)
    .trim()
    .split(/\n#{2,} /);
  return readStatus(STATUS_LINE.exec(head)?.[1] ?? '').isFinished === true;
}

/** Below a folder with a day in its name, such a note is a record of that time. */
export function isNamedAsCurrent(path: string): boolean {
  return CURRENT_NAME.test(path) && !/\d{4}-\d\d-\d\d.*\//.test(path);
}

/**
 * Gives the newest day in a note's text that is not after `today`, if the text dates itself at all. A newer entry
 * further down shows that only the line at the top was forgotten.
 */
export function dayClaimedIn(note: string, today: string): string | undefined {
  const { properties, bodyStart } = readProperties(note);
  const body = note.slice(bodyStart);
  // A date from before the note was made is that of some fact in it.
  const made = readDate(properties.created)?.earliest ?? '';
  const dates = [...body.matchAll(DATE)];
  if (!dates.some(({ index }) => DATING.test(body.slice(Math.max(0, index - 40), index)))) return undefined;
  return dates
    .flatMap(([text]) => readDate(text) ?? [])
    .filter(({ earliest, latest }) => earliest <= today && latest >= made)
    .map(({ latest }) => latest)
    .sort()
    .at(-1);
}
