import { SignoffError } from '../../base/errors';
import { toPlainCaseless } from '../../base/text/normalize';
import type { Properties } from '../../markdown/note-index';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { timingUnderSchedule } from '../../vault/own-note';
import { scheduleFields } from './schedule';
import { isCron, readDuration } from './timing';

/* A schedule's note as people type it. What is clear is read, and the rest is named. */

const NAMES = [...Object.keys(scheduleFields), 'writes', 'expects', 'paused'];
const OTHER_SPELLINGS: Readonly<Record<string, string>> = {
  expect: 'expects',
  expected: 'expects',
  write: 'writes',
  time_zone: 'timezone',
  tz: 'timezone',
};
const BLANK_START = /^(\ufeff?)\s+(?=---)/;
const TIMING_LINE = /^\ufeff?\s*(cron|every|schedule) *[:：]+ *["']?([^"'\r\n]+)/im;
/** Further down, such a line is an example in someone's prose. */
const HEAD_LINES = 12;

/** Drops blank lines before the properties, with which Obsidian shows them as text. */
export function withoutBlankStart(text: string): string {
  const trimmed = text.replace(BLANK_START, '$1');
  return findPropertiesBlock(trimmed) ? trimmed : text;
}

/** The property of a schedule that a key stands for, or the key itself. */
export function propertyNamed(key: string): string {
  const plain = toPlainCaseless(key).trim().replace(/[ -]/g, '_');
  return NAMES.includes(plain)
    ? plain
    : Object.hasOwn(OTHER_SPELLINGS, plain)
      ? (OTHER_SPELLINGS[plain] ?? key)
      : key;
}

/** Gives each property its usual name. Throws where two spellings of one disagree. */
export function withUsualNames(properties: Properties): Properties {
  const isEmpty = (value: unknown) => [value].flat().every((each) => (each ?? '') === '');
  const usual = new Map<string, [key: string, value: unknown]>();
  for (const [key, value] of Object.entries(properties)) {
    const name = propertyNamed(key);
    const [otherKey = '', other] = usual.get(name) ?? [];
    if (isEmpty(other)) usual.set(name, [key, value]);
    else if (!isEmpty(value) && JSON.stringify([value].flat()) !== JSON.stringify([other].flat()))
      throw new SignoffError('invalid-input', (t) => t.schedules.saidTwice(otherKey, key));
  }
  const [name, timing] = Object.entries(properties).flatMap((entry) => timingUnderSchedule(...entry) ?? []);
  if (name && ['cron', 'every', 'at'].every((each) => isEmpty(usual.get(each)?.[1])))
    usual.set(name, [name, timing]);
  return Object.fromEntries([...usual].map(([name, [, value]]) => [name, value]));
}

/** Whether a note begins with a timing that is no property, for want of a fence or a plain colon. */
export function hasStrayTiming(text: string): boolean {
  const head = text.split('\n', HEAD_LINES).join('\n').split('```')[0] ?? '';
  const [, name = '', value = ''] = TIMING_LINE.exec(head) ?? [];
  return /every/i.test(name) ? /\d/.test(value) && readDuration(value) !== undefined : isCron(value);
}

/** A property that seems to give a timing, under a name that is not read. */
export function otherTimingKey(properties: Properties): string | undefined {
  const names = /^(?:schedule|crontab|cron_expression|interval|frequency|when|时间|频率|lịch)$/;
  return Object.keys(properties).find(
    (key) => names.test(toPlainCaseless(key).replace(/[ -]/g, '_')) && properties[key],
  );
}
