import { withoutAccents } from '../../base/text/normalize';
import { readCell, withAnnotationsOf, withoutAnnotations } from '../../markdown/blocks/table-cells';
import type { FactTable } from './fact-table';

/* People keep a "freshness" column by hand or by script. It may hold a verdict, or something else, such as "7d". */

const FRESH = /^(?:ok|fresh|current|valid|正常|新鲜|新鮮|有效|最新|moi|con dung)$/;
const STALE =
  /^(?:warn(?:ing)?(?: ?high)?|stale|outdated|expired|已?[过過]期|[过過][时時]|待核[实實]|警告|cu|loi thoi|het han)$/;

function wordIn(cell: string): string {
  return withoutAccents(readCell(cell))
    .toLowerCase()
    .replace(/[^a-z\d\u4e00-\u9fff]+/g, ' ')
    .trim();
}

export function isMarkedStale(cell: string): boolean {
  return STALE.test(wordIn(cell));
}

/**
 * The freshness cell of a row that was just verified, in the word that other rows use. Only a stale mark is replaced, and
 * an empty cell is filled only in a column of verdicts.
 */
export function freshCell({ lines, columns }: FactTable, old: string): string | undefined {
  if (readCell(old) !== '' && !isMarkedStale(old)) return undefined;
  const cells = lines.map(({ cells }) => cells[columns.freshness ?? -1]?.text ?? '');
  const model = cells.find((cell) => FRESH.test(wordIn(cell))) ?? (cells.some(isMarkedStale) && 'OK');
  return model ? withAnnotationsOf(old, withoutAnnotations(model)) : undefined;
}
