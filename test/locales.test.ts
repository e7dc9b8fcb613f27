// @vitest-environment jsdom
import { expect, it, onTestFinished, vi } from 'vitest';
import { parseAst } from 'vitest/node';
import { showJob } from '../src/core/review/jobs/operations';
import { en } from '../src/locales/en';
import { catalogueFor } from '../src/locales/for-language';
import { zh } from '../src/locales/zh';
import { onScreen as zhOnScreen } from '../src/locales/zh/on-screen';
import { click, closes, pluginOn, shows } from './support/plugin';
import { plannedJob } from './support/records';
import { makeVault } from './support/vault';

const leavesOf = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, each]) => leavesOf(each, `${path}.${key}`))
    : [[path, value]];

/** The texts that a function can put out, on any branch. What it only compares or looks up is left out. */
function textsIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
  if (/^[=!]==$/.test(node.operator)) return [];
  const own = node.quasis ? [node.quasis.map(({ value }) => value.cooked).join(' ')] : [];
  const parts = Object.entries(node).filter(([key]) => !['key', 'property', 'test'].includes(key));
  return [...own, ...parts.flatMap(([, part]) => textsIn(part))];
}

/** The source of a method is an expression only inside an object. */
const textsOf = (entry) => textsIn(parseAst(/^\w+\(/.test(entry) ? `({${entry}})` : `(${entry})`));
const isEnglish = (text) => /[a-z]{2}/i.test(text) && !/\p{Script=Han}/u.test(text);

// The type makes sure that no key is missing.
it('no Chinese entry is English, or drops an argument', () => {
  const english = new Map(leavesOf(en));
  for (const [path, entry] of leavesOf(zh)) {
    if (typeof entry === 'string') expect(entry, path).toMatch(/\p{Script=Han}/u);
    else {
      expect(entry.length, path).toBe(english.get(path).length);
      expect(textsOf(entry).filter(isEnglish), path).toEqual([]);
    }
  }
});

it('no Chinese entry that only the plugin says is English', () => {
  for (const [path, entry] of leavesOf(zhOnScreen))
    expect(textsOf(entry).filter(isEnglish), path).toEqual([]);
});

it('English is seen on any branch of a function', () => {
  const entry = (kind, count) =>
    kind === 'file' ? `${count} 个文件` : count > 1 ? `${count} notes` : 'One note';
  expect(textsOf(entry).filter(isEnglish)).toEqual(['  notes', 'One note']);
});

it('dates and timings are written the Chinese way', () => {
  vi.useFakeTimers({ now: Date.parse('2026-12-25'), toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { timing } = zh.schedules;
  expect([
    zh.log.day('2026-12-05'),
    zh.scheduleView.time('2026-12-05T01:05:00Z'),
    zh.scheduleView.time('2020-01-01T01:05:00Z'),
    timing.weekly([1, 0], ['09:00']),
    timing.every(3_600_000),
    timing.every(900_000),
    timing.once('2027-01-02 09:30'),
  ]).toEqual([
    '2026年12月5日 周六',
    '12月5日 08:05',
    '2020年1月1日 08:05',
    '每周一、日 09:00',
    '每小时',
    '每 15 分钟',
    '仅一次，2027年1月2日 09:30',
  ]);
});

it("goes by Obsidian's language", () => {
  expect(['zh', 'zh-TW', 'vi', 'en'].map((code) => catalogueFor(code) === zh)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it('a decision made in Chinese is stored with English keys and states', async () => {
  const vault = makeVault();
  const { id, path } = await plannedJob(vault);
  await pluginOn(vault, { language: 'zh' });
  await shows('.signoff-summary', '1 项待你处理');
  await click('.signoff-dashboard', '批准');
  await click('.modal', '批准');
  await closes();
  expect((await vault.person(showJob, { id })).status).toBe('queued');
  expect([path, ...vault.paths('Signoff/logs')].map(vault.read).join()).not.toMatch(/\p{Script=Han}/u);
});
