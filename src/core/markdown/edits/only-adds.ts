import { endedLines } from '../../base/patch/patch';
import { withoutBom } from '../../base/text/decode';
import { splice } from '../../base/text/splice';
import { findUpdatedLine } from '../dates/updated-line';
import { freshnessReader } from '../properties/freshness-properties';
import { readProperties } from '../properties/read-properties';

const BOX = /^([\s>]*(?:[-*+]|\d+[.)]) \[).\]/gm;
/** What the Tasks plugin adds to a task that is ticked. */
const DONE_DATE = / ✅ \d{4}-\d\d-\d\d/g;

export function withoutTicks(text: string): string {
  return text.replace(BOX, '$1 ]').replace(DONE_DATE, '');
}

/** A text without what editors, Git and linters change unasked: line ends, a BOM and the date of its last change. */
export function essenceOf(stored: string): string {
  const whole = withoutBom(stored).replace(/\r\n?/g, '\n');
  const date = findUpdatedLine(whole);
  const text = date ? splice(whole, [{ ...date, text: '' }]) : whole;
  const { properties, bodyStart } = readProperties(text);
  const { changed = [] } = freshnessReader()(properties);
  const head = endedLines(text.slice(0, bodyStart)).filter(
    (line) => !changed.some(({ name }) => line.startsWith(`${name}:`)),
  );
  // Two lines are only the fences of a block that is now empty.
  return ((head.length > 2 ? head.join('') : '') + text.slice(bodyStart)).replace(/^\n+/, '').trimEnd();
}

/**
 * Whether every line is still there, in its order, which is what an `append` route asks. Ticking a task loses nothing, and
 * nor does going on with the last line.
 */
export function onlyAdds(before: string, after: string): boolean {
  // A second dated line would hide the first from `essenceOf`.
  return keepsLines(before, after) || keepsLines(essenceOf(before), essenceOf(after));
}

function keepsLines(before: string, after: string): boolean {
  const linesOf = (text: string) =>
    withoutTicks(text)
      .split('\n')
      .map((line) => line.trimEnd())
      .filter(Boolean);
  const old = linesOf(before);
  let kept = 0;
  for (const line of linesOf(after)) {
    const wanted = old[kept];
    if (wanted !== undefined && (kept === old.length - 1 ? line.startsWith(wanted) : line === wanted)) kept++;
  }
  return kept === old.length;
}
