import type { Patch } from '../../base/patch/patch';
import { BOM, withoutBom } from '../../base/text/decode';
import { toComposed } from '../../base/text/normalize';
import type { Remark } from './rows';

/** Larger hunks are not searched for changes of white space or accents alone. Their rows still show them. */
const MAX_COMPARED_LENGTH = 200_000;

/** Names what changed in a hunk that its rows would not show, or would show as two texts that look the same. */
export function remarksOn({ hunks, unended }: Patch, index: number): Remark[] {
  const hunk = hunks[index];
  if (!hunk) return [];
  const remarks: Remark[] = [];
  let { before, after } = hunk;
  if (hunk.line === 1 && before !== '' && after !== '') {
    if (before.startsWith(BOM) !== after.startsWith(BOM))
      remarks.push(after.startsWith(BOM) ? 'bomAdded' : 'bomRemoved');
    [before, after] = [withoutBom(before), withoutBom(after)];
  }
  // A patch gives a last line the line feed that it lacks, which says nothing about the file's line ends.
  const isLast = index === hunks.length - 1 && hunk.below === '';
  const written = (text: string, side: Patch['unended']) =>
    isLast && (unended === side || unended === 'both') ? text.slice(0, -1) : text;
  const [old, fresh] = [lineEndsIn(written(before, 'before')), lineEndsIn(written(after, 'after'))];
  if (old && fresh && old !== fresh) remarks.push(fresh);

  if (before.length + after.length > MAX_COMPARED_LENGTH) return remarks;
  const [oldText, newText] = [before.replaceAll('\r\n', '\n'), after.replaceAll('\r\n', '\n')];
  const unspaced = (text: string) => text.replace(/[^\S\ufeff]+/g, '');
  if (oldText === newText) {
    if (remarks.length === 0 && before !== after)
      remarks.push((isLast && finalNewlineRemark(unended)) || 'lineEnds');
  } else if (unspaced(oldText) === unspaced(newText)) remarks.push('whiteSpace');
  else if (toComposed(oldText) === toComposed(newText)) remarks.push('accents');
  return remarks;
}

export function finalNewlineRemark(unended: Patch['unended']): Remark | undefined {
  return unended === 'before' ? 'finalNewlineAdded' : unended === 'after' ? 'finalNewlineRemoved' : undefined;
}

/** Gives the remark for a change to the line ends that a text has. */
function lineEndsIn(text: string): Remark | undefined {
  if (!text.includes('\r\n')) return text.includes('\n') ? 'toLf' : undefined;
  return /(?:^|[^\r])\n/.test(text) ? 'lineEnds' : 'toCrlf';
}
