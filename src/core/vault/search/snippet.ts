import { findSecrets } from '../../base/secrets/find-secrets';
import { oneLine } from '../../base/text/inert';
import { endOfLine, lineAt, startOfLine } from '../../base/text/lines';
import { splice } from '../../base/text/splice';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { hitsOf, type SearchPattern } from './pattern';
import type { SearchTerm } from './query';
import { searchKey, type Spelling } from './search-key';
import type { SearchNote } from './search-note';

const LENGTH = 200;
const LEAD = 60;
const HITS_FOR_EACH_TERM = 6;
const LONGEST_SECRET = 21_000;
/** What makes one character with the one before it. */
const JOINING = /[\u0300-\u036f]|[\u1161-\u11ff]|[\u3099\u309a]|[\udc00-\udfff\uff9e\uff9f]/;

export interface Snippet {
  /** From 1. */
  readonly line: number;
  readonly snippet: string;
}

/** The line of the note's own text that shows most of the query; of a long line, the part around the hit. */
export function snippetOf(note: SearchNote, terms: readonly SearchTerm[]): Snippet {
  const isAsTyped = terms.every(({ accented }) => hitsOf(accented, note.accentedKey).strength >= 1);
  const [spelling, key] = isAsTyped
    ? (['accented', note.accentedKey] as const)
    : (['plain', note.key] as const);
  const place = bestOffset(
    key,
    isAsTyped ? note.accentedTitleKey : note.titleKey,
    terms.map((term) => term[spelling]),
  );
  const line = lineAt(key, place);

  const text = note.text();
  const lineStart = startOfLine(text, line);
  const lineEnd = endOfLine(text, lineStart);
  const hit = lineStart + offsetIn(text.slice(lineStart, lineEnd), place - startOfLine(key, line), spelling);
  const start = wholeCharacterAt(text, Math.max(lineStart, Math.min(hit - LEAD, lineEnd - LENGTH)));
  const end = wholeCharacterAt(text, Math.min(lineEnd, start + LENGTH));
  const shown = oneLine(redactedSlice(text, start, end));
  return { line, snippet: `${start > lineStart ? '…' : ''}${shown}${end < lineEnd ? '…' : ''}` };
}

/** The body goes before the properties, and its first words stand in for a hit in the title. */
function bestOffset(key: string, title: string, patterns: readonly SearchPattern[]): number {
  const bodyStart = findPropertiesBlock(key)?.bodyStart ?? 0;
  // A `title` that repeats the file's name would show nothing new.
  const echo = `\ntitle: ${title}`;
  const properties = key.slice(0, bodyStart).replace(echo, ' '.repeat(echo.length));
  const count = patterns.length === 1 ? 1 : HITS_FOR_EACH_TERM;
  const places = [
    ...patterns.flatMap((pattern) => offsetsOf(pattern, key, bodyStart, count)),
    ...patterns.flatMap((pattern) => offsetsOf(pattern, properties, 0, 1)),
  ];
  const worthOf = (place: number) => {
    const lead = key.slice(Math.max(0, place - LEAD), place);
    const rest = key.slice(place, place + LENGTH);
    const shown = lead.slice(lead.lastIndexOf('\n') + 1) + rest.slice(0, endOfLine(rest, 0));
    return patterns.reduce((sum, pattern) => sum + Math.min(1, hitsOf(pattern, shown).strength), 0);
  };
  const [best] = places.map((place) => ({ place, worth: worthOf(place) })).sort((a, b) => b.worth - a.worth);
  const firstWords = key.slice(bodyStart).search(/[^ \t\r\n]/);
  return best?.place ?? (firstWords < 0 ? 0 : bodyStart + firstWords);
}

function offsetsOf(pattern: SearchPattern, key: string, from: number, count: number): number[] {
  const places: number[] = [];
  while (places.length < count) {
    const { at } = hitsOf(pattern, key, from);
    if (at < 0) break;
    places.push(at);
    from = at + pattern.key.length;
  }
  return places;
}

/** From an offset in a line's key to one in the line, within a few characters. Big steps keep a long line cheap. */
function offsetIn(line: string, keyOffset: number, spelling: Spelling): number {
  let at = 0;
  for (const step of line.length > LENGTH ? [4096, 128, 8] : []) {
    while (at + step < line.length) {
      const end = wholeCharacterAt(line, at + step);
      const { length } = searchKey(line.slice(at, end), spelling);
      if (length > keyOffset) break;
      [at, keyOffset] = [end, keyOffset - length];
    }
  }
  return at;
}

function wholeCharacterAt(text: string, offset: number): number {
  let at = offset;
  while (at < offset + 4 && text[at - 1] !== '\n' && JOINING.test(text[at] ?? '')) at++;
  return at;
}

/** A secret is looked for beyond the slice, since its middle alone cannot be told from other text. */
function redactedSlice(text: string, start: number, end: number): string {
  const from = Math.max(0, start - LONGEST_SECRET);
  const edits = findSecrets(text.slice(from, end + LONGEST_SECRET))
    .filter((secret) => from + secret.start < end && from + secret.end > start)
    .map((secret) => ({
      start: Math.max(0, from + secret.start - start),
      end: from + secret.end - start,
      text: `[redacted ${secret.kind}]`,
    }));
  return splice(text.slice(start, end), edits);
}
