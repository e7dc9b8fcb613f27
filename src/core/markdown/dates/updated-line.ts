import { linesOf } from '../../base/text/lines';
import type { Span } from '../../base/text/splice';
import { findPropertiesBlock } from '../properties/properties-block';
import { readDate } from './read-date';

const LABEL =
  /^[>\s*_-]{0,8}(?:last[ _-]?(?:updated|modified)|updated|最[后後近](?:更新|修改)(?:时间|時間|日期)?|更新(?:时间|時間|日期|于|於)|cập nhật(?: lần cuối)?)[*_]{0,2} ?[:：][\s*_]{0,4}/i;
/** A name or another field may follow. A remark of another kind describes that one change, so its date stays. */
const AFTER_DATE = /,? +(?:by|bởi|[|·•]) | *[｜，]? *由/;
/** Further in, such a line dates an entry and not the note. */
const LINES_FROM_EDGE = 8;
const LONGEST_DATE = 40;

/** Finds the date in a line such as `Last updated: 2026-03-25`, if the note has just one, at its top or bottom. */
export function findUpdatedLine(note: string): Span | undefined {
  const bodyStart = findPropertiesBlock(note)?.bodyStart ?? 0;
  const lines = linesOf(note).filter(({ start, text }) => start >= bodyStart && text.trim() !== '');
  const [line, other] = lines.filter(({ text, fence }) => fence === null && LABEL.test(text));
  if (!line || other) return undefined;
  const at = lines.indexOf(line);
  if (at >= LINES_FROM_EDGE && at < lines.length - LINES_FROM_EDGE) return undefined;
  const label = LABEL.exec(line.text)?.[0] ?? '';
  const [rest = ''] = line.text.slice(label.length).trimEnd().split(AFTER_DATE);
  const date = rest.length <= LONGEST_DATE ? rest.replace(/[*_]+$/, '') : '';
  const start = line.start + label.length;
  return readDate(date) && { start, end: start + date.length };
}
