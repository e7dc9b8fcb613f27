import * as z from 'zod/mini';
import { isMarkdown, titleOf } from '../../base/paths';
import { readInertLine } from '../../base/text/inert';
import { toPlainCaseless } from '../../base/text/normalize';
import { dayAfter, dayIn } from '../../base/time';
import { filledText } from '../../base/validation';
import { readDate } from '../../markdown/dates/read-date';
import { readProperties } from '../../markdown/properties/read-properties';
import { dailyNotePath, isDailyNote, today } from '../../vault/config/daily-notes';
import { routeOf } from '../../vault/config/rights';
import { isDaysInRoot, routeNamed } from '../../vault/config/route';
import { isInSystemFolder, mayHoldOwnFiles } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { hasOwnProperties } from '../../vault/own-note';
import { checkExclusionsKnown, isOffLimits, locateFolderOrNote } from '../../vault/search/access';
import { daysInProperties, daysInTitle } from '../../vault/search/note-days';
import { feedItemKey } from './item-key';

const DEFAULT_DAYS = 30;

/**
 * Splits URLs and ids by whether recent notes mention them. Spelling and order are kept, and duplicates are dropped.
 */
export const filterSeen = defineOperation({
  name: 'feeds.seen',
  access: 'read',
  input: z.object({
    items: z.array(z.string().check(z.trim(), z.maxLength(4000))),
    in: filledText,
    days: z._default(z.int().check(z.minimum(0), z.maximum(36_500)), DEFAULT_DAYS),
  }),
  run: async (context, { items, in: target, days }) => {
    const notes = await recentNotes(context, target, days);
    const keys = new Set(notes.flatMap(keysIn));
    let prose: string | undefined;
    const result = { unseen: [] as string[], seen: [] as string[] };
    const listed = new Set<string>();
    for (const item of items) {
      const key = feedItemKey(item);
      const id = comparableText(item);
      if (item === '' || listed.has(key ?? id)) continue;
      listed.add(key ?? id);
      const isSeen = key
        ? keys.has(key)
        : mentionsId((prose ??= notes.map((note) => comparableText(readInertLine(note))).join('\n')), id);
      result[isSeen ? 'seen' : 'unseen'].push(item);
    }
    return result;
  },
});

/** For this many days back, daily notes are recognised by name, whatever their date format. */
const MAX_NAMED_DAYS = 400;

/** The texts of a target's notes from today and the `days` before. A target that is a single note is always read. */
async function recentNotes(context: Context, target: string, days: number): Promise<string[]> {
  const { control, files } = context;
  checkExclusionsKnown(context);
  const location = await locateFolderOrNote(context, target);
  if (location.kind === 'file') return [(await files.read(location.path)) ?? ''];

  const route = routeNamed(control.routes, target);
  const isRootDaily = route !== undefined && isDaysInRoot(route);
  const takesOwn = isInSystemFolder(control.folders, location.path);
  const now = today(context);
  const since = dayAfter(now, -days);
  const dailyNotes = Array.from({ length: Math.min(days, MAX_NAMED_DAYS) + 1 }, (_, back) =>
    dailyNotePath(context, dayAfter(now, -back)),
  );
  const texts = [];
  for (const path of (await files.list(location.path)).files) {
    if (!isMarkdown(path) || isOffLimits(control, path)) continue;
    // Skip system folders, since rejected proposals hold text that was never published.
    if (
      (!takesOwn && isInSystemFolder(control.folders, path)) ||
      (isRootDaily && routeOf(context, path) !== route)
    )
      continue;
    const named = dailyNotes.includes(path) ? now : dayInName(path);
    if (named ? named < since : days <= MAX_NAMED_DAYS && isDailyNote(context, path)) continue;
    const text = (await files.read(path)) ?? '';
    if (!takesOwn && mayHoldOwnFiles(control.folders, path) && hasOwnProperties(text)) continue;
    if ((named ?? dayInProperties(text) ?? (await dayOfFile(context, path))) >= since) texts.push(text);
  }
  return texts;
}

/** The day in a note's name, or in its folders as in `2026/12/25.md`. */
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

/** A URL in prose. It ends at a space, a quote, or Chinese punctuation, which has no space after it. */
const ADDRESS =
  /(?:https?:\/\/|(?<![\w@./-])(?=(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,}[/?]|www\.))[^\s<>"`|\u2014\u2018-\u201f\u2026\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff3e\uff5b-\uff65]{1,4000}/gi;
const PAPER = /(?<![\w./-])(?:\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?!\w|\.\d)/gi;
/** Chinese text right after a URL may be part of it, but is unlikely to be after a long number or a file extension. */
const BEFORE_CHINESE = /^[!-~]+?(?:\d{5}(?:v\d+)?|\.html?|\.pdf)(?=[\u4e00-\u9fff])/i;

/** The keys of all the pages and papers that a note mentions. */
export function keysIn(note: string): string[] {
  const text = readInertLine(note).replaceAll('&amp;', '&');
  const found: string[] = [...(text.match(PAPER) ?? [])];
  const address = new RegExp(ADDRESS);
  for (let match; (match = address.exec(text));) {
    const whole = upToItsBracket(match[0]);
    // In `[one](address),[two](address)` the next starts within this match.
    address.lastIndex = match.index + whole.length;
    found.push(whole, whole.replace(/[.,;:!?'*~]{1,8}$/, ''), BEFORE_CHINESE.exec(whole)?.[0] ?? '');
  }
  return found.flatMap((each) => feedItemKey(each) ?? []);
}

/** Cuts a URL at the first closing bracket that it did not open, which belongs to the surrounding sentence. */
function upToItsBracket(address: string): string {
  let depth = 0;
  for (const { 0: mark, index } of address.matchAll(/[()[\]]/g)) {
    depth += '(['.includes(mark) ? 1 : -1;
    if (depth < 0) return address.slice(0, index);
  }
  return address;
}

function comparableText(text: string): string {
  return toPlainCaseless(text).replace(/\s+/g, ' ');
}

/** Whether an id stands by itself in `comparableText`: `v1.2` is not in `v1.20`, `v1.2.1`, `v1.2-rc1` or `0.v1.2`. */
function mentionsId(text: string, id: string): boolean {
  const isWordy = (character = '') => /[\p{L}\p{M}\p{N}_]/u.test(character) && character < '\u2e80';
  const goesOn = (edge: string | undefined, next: string | undefined, further: string | undefined) =>
    isWordy(edge) && (isWordy(next) || next === '+' || (/[.-]/.test(next ?? '') && isWordy(further)));
  for (let at = text.indexOf(id); at >= 0; at = text.indexOf(id, at + 1)) {
    const end = at + id.length;
    if (!goesOn(id[0], text[at - 1], text[at - 2]) && !goesOn(id.at(-1), text[end], text[end + 1]))
      return true;
  }
  return false;
}
