import type { Edit } from '../../base/text/splice';
import { blankAnnotations } from '../../markdown/blocks/table-cells';
import { readDate } from '../../markdown/dates/read-date';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DAY = '\\d\\d?(?:st|nd|rd|th)?';
const TIME = '(?:,?[T ]\\d\\d?:\\d\\d(?::\\d\\d)?(?:\\.\\d+)?(?: ?[ap]m\\b)?(?:Z|[+-]\\d\\d:?\\d\\d)?)?';
const SURE = [
  '\\d{4} ?[-/._年] ?\\d\\d? ?[-/._月] ?\\d\\d?日?',
  '\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}',
  `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:${MONTH} ${DAY}|${DAY} ${MONTH}),? \\d{4}`,
  '\\d\\d? tháng \\d\\d?,? (?:năm )?\\d{4}',
];
/** These count only at the start of a cell. Elsewhere they could be a version or a ticket number. */
const LIKELY = ['\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d', '\\d{4}[-/年]\\d\\d?月?', `${MONTH},? \\d{4}`, '\\d{8,14}'];

const AT_START = new RegExp(`^([[*\`]*)((?:${[...SURE, ...LIKELY].join('|')})${TIME})(?!\\d)`, 'gi');
const ANYWHERE = new RegExp(`(^|[^\\da-z])((?:${SURE.join('|')})${TIME})(?!\\d)`, 'gi');
/** Links and URLs, in which a date is only part of a name. A link to a daily note does count as a date. */
const NAMES = /\[\[(?!(?:[^[\]|]*\/)?[\d._年月日-]+\]\])[^[\]]*\]\]|\]\([^)\]]*\)|\b\w+:\/\/\S+/g;

/** The first date that a reader sees in a cell, with its time if it has one. */
export function dateIn(cell: string): Edit | undefined {
  const seen = blankAnnotations(cell).replace(NAMES, (name) => ' '.repeat(name.length));
  for (const pattern of [AT_START, ANYWHERE]) {
    for (const { index, 1: before = '', 2: text = '' } of seen.matchAll(pattern)) {
      const start = index + before.length;
      if (readDate(text)) return { start, end: start + text.length, text };
    }
  }
  return undefined;
}
