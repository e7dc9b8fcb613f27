import { lazy } from '../../base/lazy';

/**
 * Captures characters that have no shape, or that change the direction of text. Emoji, and scripts that are spelt with
 * joiners, are matched only to skip them.
 */
const pattern = lazy(() => {
  const pictograph = '\\p{Extended_Pictographic}(?:\\p{Emoji_Modifier}|[\\ufe0e\\ufe0f])?';
  const emoji = `${pictograph}(?:\\u200d${pictograph})*|[#*\\d]\\ufe0f\\u20e3`;
  const flag = '\\u{1f3f4}\\u{e0067}\\u{e0062}[\\u{e0061}-\\u{e007a}]{3}\\u{e007f}';
  const joining = '(?:[\\u0620-\\u06ff]|[\\u0900-\\u0dff])';
  const joined = `${joining}[\\u200c\\u200d](?=${joining})`;
  const unseen = '(?![\\t\\n])[\\p{Cc}\\p{Cs}\\p{Default_Ignorable_Code_Point}\\u2028\\u2029\\ufff9-\\ufffb]';
  return new RegExp(`${flag}|${emoji}|${joined}|((?:${unseen})+)`, 'gu');
});

const NAMED_IN_A_RUN = 3;

export interface Invisible {
  /** Such as `U+200B`. Of a long run, only the first few. */
  readonly codes: string;
  readonly count: number;
}

/** Splits a text into what can be shown as it is, and the runs of characters that must be named to be seen. */
export function revealInvisible(text: string): (string | Invisible)[] {
  if (!/[^\t\n -~]/.test(text)) return [text];
  const parts: (string | Invisible)[] = [];
  let at = 0;
  for (const { index, 1: run } of text.matchAll(pattern())) {
    if (run === undefined) continue;
    const characters = [...run];
    const codes = characters.slice(0, NAMED_IN_A_RUN).map(codeOf).join(' ');
    const count = characters.length;
    parts.push(text.slice(at, index), {
      codes: count > NAMED_IN_A_RUN ? `${codes} … ×${count}` : codes,
      count,
    });
    at = index + run.length;
  }
  return [...parts, text.slice(at)].filter((part) => part !== '');
}

function codeOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
