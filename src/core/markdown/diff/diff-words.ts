import { diffArrays } from 'diff';
import type { DiffSpan } from './rows';
import { segmentsOf } from './segments';

/** Past these limits, everything from the first difference to the last counts as replaced. */
const MAX_COMPARED_LENGTH = 12_000;
const MAX_CHANGED_WORDS = 300;
/** The share of their text that two paragraphs must have in common to be read as one. */
const MIN_KEPT = 0.4;
/** Replacing this much reads well however little stands around it. */
const WORD_LENGTH = 10;
/** A word always ends before one of these. */
const BREAK = /[ \n，。]/;

/** Text that is kept, and the replacement that follows it. */
interface Step {
  same: string;
  removed: string;
  added: string;
}

/** Compares two texts word by word. Where words are replaced, the removed ones come first. */
export function diffWords(before: string, after: string): DiffSpan[] {
  if (before === after) return spansOf([{ same: before, removed: '', added: '' }]);
  const { head, tail } = commonEnds(before, after);
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  return spansOf([
    { same: before.slice(0, head), removed: '', added: '' },
    ...joinPhrases(compare(removed, added) ?? [{ same: '', removed, added }]),
    { same: before.slice(before.length - tail), removed: '', added: '' },
  ]);
}

/** Whether a comparison reads well as one paragraph. Words that were only added, or only removed, always do. */
export function isAlike(spans: readonly DiffSpan[]): boolean {
  const size = { same: 0, removed: 0, added: 0 };
  for (const { kind, text } of spans) size[kind] += text.trim().length;
  const replaced = Math.min(size.removed, size.added);
  const isOneWord = size.same > 0 && Math.max(size.removed, size.added) <= WORD_LENGTH;
  return isOneWord || size.same >= MIN_KEPT * (size.same + replaced);
}

/** Measures the whole words at both ends that need no comparing. Segmenting is the slow part. */
function commonEnds(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  if (head > 0) head--;
  while (head > 0 && !BREAK.test(before.charAt(head))) head--;
  const fromEnd = (text: string) => text.charCodeAt(text.length - 1 - tail);
  while (tail < shorter - head && fromEnd(before) === fromEnd(after)) tail++;
  while (tail > 0 && !BREAK.test(before.charAt(before.length - tail))) tail--;
  return { head, tail };
}

function compare(before: string, after: string): Step[] | undefined {
  if (before === '' || after === '' || before.length + after.length > MAX_COMPARED_LENGTH) return undefined;
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_CHANGED_WORDS });
  if (!parts) return undefined;
  const steps: Step[] = [];
  let [same, removed, added]: [string, string[], string[]] = ['', [], []];
  const close = () => {
    // A word that only gained or lost the space after it has not changed.
    const [old, fresh] = [removed.flatMap(withSpaceApart), added.flatMap(withSpaceApart)];
    const shorter = Math.min(old.length, fresh.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === fresh[head]) head++;
    while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    const middle = (words: string[]) => words.slice(head, words.length - tail).join('');
    steps.push({ same: same + old.slice(0, head).join(''), removed: middle(old), added: middle(fresh) });
    [same, removed, added] = [old.slice(old.length - tail).join(''), [], []];
  };
  for (const part of parts) {
    if (part.removed) removed.push(...part.value);
    else if (part.added) added.push(...part.value);
    else {
      if (removed.length + added.length > 0) close();
      same += part.value.join('');
    }
  }
  close();
  return [...steps, { same, removed: '', added: '' }];
}

/** A word includes the space after it. As tokens of their own, spaces would make any two sentences look alike. */
function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const segment of segmentsOf(text)) words.push(segment === ' ' ? `${words.pop() ?? ''} ` : segment);
  return words;
}

function withSpaceApart(word: string): string[] {
  return word.length > 1 && word.endsWith(' ') ? [word.slice(0, -1), ' '] : [word];
}

/** Joins changes that only a space or a stray short word separates, so that a new phrase reads as a phrase. */
function joinPhrases(steps: readonly Step[]): Step[] {
  const size = ({ removed, added }: Step) => Math.max(removed.length, added.length);
  const joined: Step[] = [];
  for (const step of steps) {
    joined.push({ ...step });
    for (;;) {
      const [first, second] = [joined.at(-2), joined.at(-1)];
      if (!first || !second) break;
      const [between, smaller] = [second.same.trim().length, Math.min(size(first), size(second))];
      const replaces = first.removed + second.removed !== '' && first.added + second.added !== '';
      if (!replaces || smaller === 0 || between > 5 || between * 3 > smaller) break;
      first.removed += second.same + second.removed;
      first.added += second.same + second.added;
      joined.pop();
    }
  }
  return joined;
}

function spansOf(steps: readonly Step[]): DiffSpan[] {
  const spans: DiffSpan[] = [];
  for (const step of steps) {
    for (const kind of ['same', 'removed', 'added'] as const) {
      if (step[kind] === '') continue;
      const start = spans.at(-1)?.kind === kind ? (spans.pop()?.text ?? '') : '';
      spans.push({ kind, text: start + step[kind] });
    }
  }
  return spans;
}
