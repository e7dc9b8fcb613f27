import { addMonths } from 'date-fns/addMonths';
import { formatISO } from 'date-fns/formatISO';
import { parseISO } from 'date-fns/parseISO';
import { joinPath, titleOf } from '../../base/paths';
import { withoutBom } from '../../base/text/decode';
import { replaceClosed } from '../../base/text/patterns';
import { addsRunnableCode } from '../../markdown/runnable-code';
import type { WriteRequest } from '../../review/write-or-propose';
import { dailyNotePath, DEFAULT_DAILY_FORMAT, obsidiansOwnPath, today } from '../../vault/config/daily-notes';
import { routeNamed } from '../../vault/config/route';
import type { Context } from '../../vault/context';
import { requestedText } from '../../writes/request';
import { wallTime } from './clock-time';
import { DAILY_TEMPLATE } from './sections';

interface NewDailyNote {
  readonly text: string;
  readonly isFromTemplate: boolean;
  /** How the note differs from the one that Obsidian would make. */
  readonly remark?: string;
}

/**
 * Builds a day's note from the Daily notes template, else from `Daily.md` in the templates folder, else from the five
 * default sections.
 */
export async function newDailyNote(context: Context, day: string): Promise<NewDailyNote> {
  const { control, files, t } = context;
  const { dailyTemplate, templatesFolder } = control.obsidian;
  const folder = routeNamed(control.routes, 'templates')?.path ?? templatesFolder;
  const path = dailyTemplate ? `${dailyTemplate}.md` : folder && joinPath(folder, 'Daily.md');
  const template = path ? await files.read(path) : null;
  const { text, hasLostCode } = fillTemplate(context, withoutBom(template ?? DAILY_TEMPLATE), day);
  const elsewhere = obsidiansOwnPath(context, day);
  const remarks = [
    path && hasLostCode && t.daily.codeLeftOut(path),
    path && dailyTemplate && template === null && t.daily.noTemplate(path),
    elsewhere && t.daily.elsewhere(elsewhere),
  ];
  return { text, isFromTemplate: template !== null, remark: remarks.filter(Boolean).join(' ') || undefined };
}

/**
 * The person's template for a daily note that an append is about to create, since Obsidian applies no template to a
 * note that already exists. Undefined if there is no template, or the append would not apply to it.
 */
export async function dailyTemplateFor(context: Context, request: WriteRequest): Promise<string | undefined> {
  const [isDaily, day = today(context)] = /^daily(?::([\d-]+))?$/i.exec(request.target) ?? [];
  if (!isDaily) return undefined;
  const { text, isFromTemplate } = await newDailyNote(context, day);
  try {
    requestedText(text, request, '');
    return isFromTemplate ? text : undefined;
  } catch {
    return undefined;
  }
}

const VARIABLE =
  /\{\{\s*(date|time|title|yesterday|tomorrow)\s*(?:([+-]\d{1,4})([yqmwdhs])\s*)?(?::([^{}\n]+))?\}\}/gi;
const TEMPLATER_TAG = /<%[-_]?([^]*?)[-_]?%>/g;
/** Templater's date calls. The format, the offset in days and the note's title as the base date are each optional. */
const TEMPLATER_DATE =
  /^tp\.(?:date\.(now|yesterday|tomorrow)|file\.creation_date)\(\s*(?:(["'])(.*?)\2\s*(?:,\s*([+-]?\d{1,4})\s*(?:,\s*tp\.file\.title\s*(?:,\s*(["'])[^"']*\5\s*)?)?)?)?\)$/;
const TEMPLATER_TITLE_DATE =
  /^moment\(\s*tp\.file\.title\s*(?:,\s*["'][^"']*["']\s*)?\)\.format\(\s*["']([^"']*)["']\s*\)$/;
const UNKNOWN = '\0';

const DAYS_AWAY: Record<string, number> = { yesterday: -1, tomorrow: 1 };
const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const MONTHS_IN: Record<string, number> = { M: 1, q: 3, y: 12 };

/**
 * Fills in a template for a day. Code is never copied into a new note, and `hasLostCode` says that some was left out.
 */
export function fillTemplate(context: Context, template: string, day: string) {
  const now = day + wallTime(context).slice(10);
  const nameAt = (wall: string) => titleOf(dailyNotePath(context, wall.slice(0, 10)));

  const variable = (_: string, given: string, amount = '', unit = 'd', format?: string) => {
    const name = given.toLowerCase();
    const wall = shifted(now, DAYS_AWAY[name] ?? Number(amount), unit);
    if (format) return formatWall(context, wall, format.trim());
    if (name === 'time') return formatWall(context, wall, 'HH:mm');
    return name === 'date' && !amount ? day : nameAt(wall);
  };
  const tag = (_: string, source: string) => {
    const code = source.trim();
    if (code === 'tp.file.title') return nameAt(now);
    if (/^tp\.file\.cursor\(\d*\)$/.test(code)) return '';
    const ofTitle = TEMPLATER_TITLE_DATE.exec(code)?.[1];
    if (ofTitle) return formatWall(context, now, ofTitle);
    const [isDate, name, , format, days = 0] = TEMPLATER_DATE.exec(code) ?? [];
    if (!isDate) return UNKNOWN;
    const wall = shifted(now, DAYS_AWAY[name ?? ''] ?? Number(days), 'd');
    return formatWall(context, wall, format ?? DEFAULT_DAILY_FORMAT + (name ? '' : ' HH:mm'));
  };

  const filled = replaceClosed(template, '%>', TEMPLATER_TAG, tag).replace(VARIABLE, variable);
  const text = filled.replace(/^.*(?:\r?\n|$)/gm, withoutCode);
  return { text, hasLostCode: text !== filled };
}

/**
 * Removes code from a line. An unknown tag removes its whole line, to leave no broken link. A code block becomes text.
 */
function withoutCode(line: string): string {
  if (line.includes(UNKNOWN) || line.includes('<%')) return '';
  if (!addsRunnableCode('', null, line)) return line;
  const plain = line.replace(/(`{3,}|~{3,})\s*/, '$1text ');
  return addsRunnableCode('', null, plain) ? '' : plain;
}

/** Shifts a local time. As in moment, the unit `m` is minutes and `M` is months. */
function shifted(wall: string, amount: number, unit: string): string {
  const months = MONTHS_IN[unit === 'M' ? unit : unit.toLowerCase()];
  if (months)
    return (
      formatISO(addMonths(parseISO(wall.slice(0, 10)), amount * months), { representation: 'date' }) +
      wall.slice(10)
    );
  const seconds = amount * (SECONDS_IN[unit.toLowerCase()] ?? 0);
  return new Date(Date.parse(`${wall}Z`) + seconds * 1000).toISOString().slice(0, 19);
}

/** Formats a local time. The host's moment knows only the machine's zone, so the time is passed as literal text. */
function formatWall({ dayNames }: Context, wall: string, format: string): string {
  const [hour = 0, minute = 0, second = 0] = wall.slice(11).split(':').map(Number);
  const noon = hour < 12 ? 'am' : 'pm';
  const values: Record<string, number | string> = {
    H: hour,
    h: hour % 12 || 12,
    k: hour || 24,
    m: minute,
    s: second,
    a: noon,
    A: noon.toUpperCase(),
  };
  const pattern = format
    .replace(/\[[^[\]]*\]|LTS?/g, (token) =>
      token[0] === '[' ? token : `h:mm${token === 'LT' ? '' : ':ss'} A`,
    )
    .replace(/\[[^[\]]*\]|\\.|([Hhkms])\1?|[aA]/g, (token) => {
      const value = values[token.charAt(0)];
      return value === undefined ? token : `[${String(value).padStart(token.length, '0')}]`;
    });
  return dayNames.format(wall.slice(0, 10), pattern);
}
