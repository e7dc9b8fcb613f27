import * as z from 'zod/mini';
import { SignoffError } from '../base/errors';
import { isMarkdown } from '../base/paths';
import { BOM } from '../base/text/decode';
import { lineAt, startOfLine } from '../base/text/lines';
import { withLatinLetters, withoutLookAlikes, withoutZeroWidth } from '../base/text/normalize';
import { readDate } from '../markdown/dates/read-date';
import { appendText, inLineEndsOf } from '../markdown/edits/append-text';
import { findOccurrences, inSpellingOf, replaceOccurrences } from '../markdown/edits/find-text';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import type { PropertyValue } from '../markdown/properties/yaml-text';

export const EDIT_MODES = ['create', 'append', 'replace', 'edit', 'property'] as const;
export type EditMode = (typeof EDIT_MODES)[number];

export const requestFields = {
  mode: z.enum(EDIT_MODES),
  text: z.string(),
  heading: z.optional(z.string().check(z.trim(), z.minLength(1))),
  find: z.optional(z.string().check(z.minLength(1))),
  key: z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(200))),
};

/** What an agent asks to have done to a note. */
export type EditRequest = z.output<z.ZodMiniObject<typeof requestFields>>;

/** What Obsidian takes for a date, or a date and time. */
const DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.Z+-]*)?$/;

const MODE_OF_OPTION = { heading: 'append', find: 'edit', key: 'property' } as const;

/** Refuses an option that does not belong to the mode, since ignoring it could turn a small edit into a large one. */
export function checkRequest(request: EditRequest): void {
  const { mode, text } = request;
  for (const [option, own] of Object.entries(MODE_OF_OPTION)) {
    const isGiven = request[option as keyof typeof MODE_OF_OPTION] !== undefined;
    if (isGiven && mode !== own) throw invalid((t) => t.changes.wrongOption(option, own));
    if (!isGiven && mode === own && option !== 'heading') throw invalid((t) => t.input.required(option));
  }
  if (mode === 'append' && text === '') throw invalid((t) => t.input.empty('text'));
  if (/\0|\p{Cs}/u.test(text)) throw invalid((t) => t.changes.notText);
}

/** The note's text after the request is applied. `note` is null if the note does not exist yet. */
export function requestedText(
  note: string | null,
  { mode, text, heading, find = '', key = '' }: EditRequest,
  path: string,
): string {
  if (mode === 'append') return appendText(note, text, heading, path);
  if (note === null) {
    if (mode === 'create' || mode === 'replace') return text;
    throw new SignoffError('not-found', (t) => t.files.missing(path));
  }
  switch (mode) {
    case 'create':
      throw new SignoffError('conflict', (t) => t.changes.exists(path));
    case 'replace':
      return (note.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '') + inLineEndsOf(note, text);
    case 'edit':
      return replaceOnce(note, inSpellingOf(note, { find, text }), path);
    case 'property':
      if (!isMarkdown(path)) throw invalid((t) => t.changes.noProperties(path));
      return setProperty(note, key, propertyValueIn(note, key, text), path);
  }
}

function replaceOnce(note: string, { find, text }: { find: string; text: string }, path: string): string {
  const [first, second] = findOccurrences(note, find, 2);
  if (!first) {
    const bare = (each: string) => withLatinLetters(withoutLookAlikes(withoutZeroWidth(each)));
    const [near] = findOccurrences(bare(note), bare(find), 1);
    if (!near) throw invalid((t) => t.changes.findMissing(path));
    const line = lineAt(bare(note), near[0]);
    const rest = note.slice(startOfLine(note, line)).slice(0, near[1] - startOfLine(bare(note), line) + 8);
    const isOdd = (character: string) => bare(character) !== character;
    // Russian text is full of letters that look Latin, so one that only one side has is the likelier cause.
    const odd =
      [...rest, ...find].find((each) => isOdd(each) && !(rest.includes(each) && find.includes(each))) ??
      [...rest].find(isOdd) ??
      '';
    const code = `U+${odd.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
    throw invalid((t) => t.changes.findLookAlike(path, line, code));
  }
  if (!second) return replaceOccurrences(note, [first], text);
  throw invalid((t) => t.changes.findAmbiguous(path, lineAt(note, first[0]), lineAt(note, second[0])));
}

/** Reads a text as a value of the type that the property already has. */
export function propertyValueIn(note: string, key: string, given: string): PropertyValue {
  const old = readProperties(note).properties[key];
  const [value, text] = [propertyValueOf(given), given.replace(/\r?\n$/, '')];
  if (typeof value === 'object' || old === undefined || old === null) return value;
  // A tag cannot hold a comma or a space, so there they part several.
  if (Array.isArray(old)) return (key === 'tags' ? text.split(/[,，\s]+/) : [text]).filter(Boolean);
  if (typeof old === 'number' && /^-?\d+\.\d+$/.test(text)) return Number(text);
  if (typeof old === 'string' && DATE.test(old) && text !== '' && !(DATE.test(text) && readDate(text)))
    throw invalid((t) => t.changes.wrongType(key, 'date'));
  if (typeof old !== 'number' && typeof old !== 'boolean') return text;
  if (typeof value === typeof old || text === '') return value;
  throw invalid((t) => t.changes.wrongType(key, typeof old === 'number' ? 'number' : 'checkbox'));
}

/**
 * Reads `true`, `12` and `[a, b]` as typed values. All else stays text, such as `007`, `1.10`, a date or a `[[link]]`.
 */
function propertyValueOf(given: string): PropertyValue {
  const text = given.replace(/\r?\n$/, '');
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^-?\d/.test(text) && String(Number(text)) === text) return Number(text);
  const { list } = /^\[.*\]$/.test(text)
    ? readProperties(`---\nlist: ${text}\n---\n`).properties
    : { list: undefined };
  const isFlat =
    Array.isArray(list) && list.every((item) => typeof item === 'string' || typeof item === 'number');
  return isFlat ? list.map(String) : text;
}

function invalid(phrase: SignoffError['phrase']): SignoffError {
  return new SignoffError('invalid-input', phrase);
}
