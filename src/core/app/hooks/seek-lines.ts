import { SignoffError } from '../../base/errors';
import { hookMessages } from './messages';

/** The ways in which the tools compare lines, strictest first. */
const SPELLINGS: readonly ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/\s/g, ' '),
];

/** A hunk may stand anywhere, so without a limit many of them would cost the square of the note. */
const MAX_PASSES = 200;
/** In characters. So much is always allowed, however short the note and the patch. */
const FREE_WORK = 5_000_000;
export const WORK_PER_LINE = 10;

/** Is told of the characters that are compared or copied, and throws when they are too many. */
export type Spend = (work: number) => void;

export function budgetFor(lines: readonly string[], path: string): Spend {
  let left = lines.reduce((sum, line) => sum + MAX_PASSES * (line.length + WORK_PER_LINE), FREE_WORK);
  return (work) => {
    if ((left -= work) < 0)
      throw new SignoffError('invalid-input', () => hookMessages.tooManyPasses(path, MAX_PASSES));
  };
}

/** For Codex a hint is a whole line, for Hermes any part of one. */
export function lineOfHint(lines: readonly string[], hint: string, from: number, spend: Spend): number {
  const holdsHint = (line: string) => {
    spend(line.length + WORK_PER_LINE);
    return line.includes(hint);
  };
  return seek(lines, [hint], from, spend) ?? lines.findIndex(holdsHint);
}

export function seek(
  lines: readonly string[],
  wanted: readonly string[],
  from: number,
  spend: Spend,
): number | undefined {
  for (const spell of SPELLINGS) {
    const spelled = wanted.map(spell);
    const isSame = (line: string, found = '') => {
      spend(found.length + WORK_PER_LINE);
      return line === spell(found);
    };
    for (let at = from; at + wanted.length <= lines.length; at++) {
      if (spelled.every((line, offset) => isSame(line, lines[at + offset]))) return at;
    }
  }
  return undefined;
}
