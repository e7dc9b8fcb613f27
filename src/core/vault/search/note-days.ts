import { toComposed } from '../../base/text/normalize';
import { readDate, type DayRange } from '../../markdown/dates/read-date';
import type { Properties } from '../../markdown/note-index';
import { freshnessReader } from '../../markdown/properties/freshness-properties';

const YEAR = /(?:19|20)\d\d/;
const MONTH = /^(?:january|february|march|april|june|july|august|sept|(?:septem|octo|novem|decem)ber)$/i;
const BEGUN = /^(?:date|created|date[ _-]?created|created[ _-]?at|日期|创建(?:时间|日期)|ngày)$/i;

/** Reads a date in a title. It is stricter than for a property, since `Marketing 2025` and `v1.2.24` are no dates. */
export function daysInTitle(title: string): DayRange | undefined {
  if (!YEAR.test(title)) return undefined;
  const withoutWords = title.replace(/[a-z]{4,}/gi, (word) => (MONTH.test(word) ? word : '#'));
  return readDate(withoutWords);
}

/** Gives the days on which a note's properties say that it was created, changed or verified. */
export function daysInProperties(properties: Properties): DayRange[] {
  const { changed = [], verified = [] } = freshnessReader()(properties);
  const begun = Object.keys(properties).filter((name) => BEGUN.test(toComposed(name)));
  return [...begun.map((name) => properties[name]), ...[...changed, ...verified].map(({ value }) => value)]
    .flat()
    .flatMap((value) => readDate(value) ?? []);
}
