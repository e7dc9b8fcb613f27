import { findSecrets } from '../../base/secrets/find-secrets';
import { oneLine } from '../../base/text/inert';
import { endOfLine, lineAt, startOfLine } from '../../base/text/lines';
import { splice } from '../../base/text/splice';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { fitIn, INFLECTED, offsetsIn, type Sought } from './hits';
import type { SearchTerm } from './query';
import { searchKey, type Spelling } from './search-key';
import type { SearchNote } from './search-note';

const LENGTH = 200;
const LEAD = 60;
const HITS_FOR_EACH_TERM = 6;
const LONGEST_SECRET = 21_000;
/** Matches a code unit that forms one character with the one before it. */
const JOINING = /[\u0300-\u036f]|[\u1161-\u11ff]|[\u3099\u309a]|[\udc00-\udfff\uff9e\uff9f]/;

export interface Snippet {
  /** The line number, counted from 1. */
  readonly line: number;
  readonly snippet: string;
}

/** Picks the line that shows most of the query. A long line is cut to the part around the hit. */
export function snippetOf(note: SearchNote, terms: readonly SearchTerm[]): Snippet {
  const isAsTyped = terms.every(({ accented }) => fitIn(accented, note.accentedKey) >= INFLECTED);
  const [spelling, key] = isAsTyped
    ? (['accented', note.accentedKey] as const)
    : (['plain', note.key] as const);
  const position = bestOffset(
    key,
    isAsTyped ? note.accentedTitleKey : note.titleKey,
    terms.map((term) => term[spelling]),
  );
  const line = lineAt(key, position);

  const text = note.text();
  const lineStart = startOfLine(text, line);
  const lineEnd = endOfLine(text, lineStart);
  const hit =
    lineStart + offsetIn(text.slice(lineStart, lineEnd), position - startOfLine(key, line), spelling);
  const start = wholeCharacterAt(text, Math.max(lineStart, Math.min(hit - LEAD, lineEnd - LENGTH)));
  const end = wholeCharacterAt(text, Math.min(lineEnd, start + LENGTH));
  const shown = oneLine(redactedSlice(text, start, end));
  return { line, snippet: `${start > lineStart ? '…' : ''}${shown}${end < lineEnd ? '…' : ''}` };
}

/**
 * Picks the hit to show, preferring the body to the properties. If only the title matches, the body's first words are
 * shown.
 */
function bestOffset(key: string, title: string, terms: readonly Sought[]): number {
  const bodyStart = findPropertiesBlock(key)?.bodyStart ?? 0;
  // A `title` that repeats the file's name would show nothing new.
  const echo = `\ntitle: ${title}`;
  const properties = key.slice(0, bodyStart).replace(echo, ' '.repeat(echo.length));
  const count = terms.length === 1 ? 1 : HITS_FOR_EACH_TERM;
  const positions = [
    ...terms.flatMap((term) => offsetsIn(term, key, bodyStart, count)),
    ...terms.flatMap((term) => offsetsIn(term, properties, 0, 1)),
  ];
  const worthOf = (position: number) => {
    const lead = key.slice(Math.max(0, position - LEAD), position);
    const rest = key.slice(position, position + LENGTH);
    const shown = lead.slice(lead.lastIndexOf('\n') + 1) + rest.slice(0, endOfLine(rest, 0));
    return terms.reduce((sum, term) => sum + fitIn(term, shown), 0);
  };
  const [best] = positions
    .map((position) => ({ position, worth: worthOf(position) }))
    .sort((a, b) => b.worth - a.worth);
  const firstWords = key.slice(bodyStart).search(/[^ \t\r\n]/);
  return best?.position ?? (firstWords < 0 ? 0 : bodyStart + firstWords);
}

/** Maps an offset in a line's key to one in the line, to within a few characters. Big steps keep a long line cheap. */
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

/** Redacts a slice. The text around it is searched too, since the middle of a secret cannot be recognised alone. */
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
