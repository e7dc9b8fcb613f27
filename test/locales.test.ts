// @vitest-environment jsdom
import { readdirSync, readFileSync } from 'node:fs';
import { Converter } from 'opencc-js/cn2t';
import ts from 'typescript';
import { describe, expect, it, onTestFinished, vi as vitest } from 'vitest';
import { parseAst } from 'vitest/node';
import { entryText } from '../src/core/app/views/plain-summary';
import { storeWords } from '../src/core/base/stored-phrase';
import { asSentence, joinSentences } from '../src/core/base/text/sentences';
import { showJob } from '../src/core/review/jobs/operations';
import { en } from '../src/locales/en';
import { catalogueFor, screenCatalogueFor } from '../src/locales/for-language';
import { vi } from '../src/locales/vi';
import { zh } from '../src/locales/zh';
import { zhTw } from '../src/locales/zh-tw';
import { click, closes, pluginOn, shows } from './support/plugin';
import { plannedJob } from './support/records';
import { makeVault } from './support/vault';

const leavesOf = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, each]) => leavesOf(each, `${path}.${key}`))
    : [[path, value]];

/** The texts that code can put out, on any branch. What it only imports, compares or looks up is left out. */
function textsIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
  if (/^[=!]==$/.test(node.operator)) return [];
  const own = node.quasis ? [node.quasis.map(({ value }) => value.cooked).join(' ')] : [];
  const parts = Object.entries(node).filter(([key]) => !['key', 'property', 'test', 'source'].includes(key));
  return [...own, ...parts.flatMap(([, part]) => textsIn(part))];
}

const textsOf = (code) => textsIn(parseAst(ts.transpile(code, { target: ts.ScriptTarget.ESNext })));
const textsInFolder = (folder) =>
  readdirSync(`src/locales/${folder}`).flatMap((name) =>
    textsOf(readFileSync(`src/locales/${folder}/${name}`, 'utf8')),
  );
const TEXTS = { zh: textsInFolder('zh'), 'zh-tw': textsInFolder('zh-tw'), vi: textsInFolder('vi') };

const isEnglish = (text) => /[a-z]{2}/i.test(text) && !/\p{Script=Han}/u.test(text);

const SYLLABLE = /^(?:ngh?|[cgknpt]h|tr|[bcdđghklmnpqrstvx])?[aeiouy]{1,3}(?:ch|n[gh]|[cmnpt])?$/;
const wordsOf = (text) => text.toLowerCase().match(/\p{Script=Latin}{2,}/gu) ?? [];
/** Chinese spells only names, commands and keys in Latin letters, so Vietnamese may keep those too. */
const NAMES = new Set(TEXTS.zh.flatMap(wordsOf));
const BORROWED = 'agent bot byte canvas emoji plugin prompt script shell tab terminal token web wiki'.split(
  ' ',
);
const MORE_NAMES = 'alibaba cloud cn dingtalk feishu readme tencent url wecom'.split(' ');

const notVietnamese = (text) =>
  wordsOf(text).filter(
    (word) =>
      !SYLLABLE.test(word.normalize('NFD').replace(/\p{M}/gu, '')) &&
      !(NAMES.has(word) || BORROWED.includes(word) || MORE_NAMES.includes(word)),
  );

// The type makes sure that no key is missing.
describe('no English is left', () => {
  it.each(['zh', 'zh-tw'])('in %s', (folder) => {
    expect(TEXTS[folder].length).toBeGreaterThan(1000);
    expect(TEXTS[folder].filter(isEnglish)).toEqual([]);
  });

  it('in vi', () => {
    expect(TEXTS.vi.length).toBeGreaterThan(1000);
    expect(TEXTS.vi.flatMap(notVietnamese)).toEqual([]);
  });

  it('in a table or on any branch', () => {
    const texts = textsOf(
      "const T = { a: 'Folder' }; (kind, n) => kind === 'file' ? `${n} 个文件` : n > 1 ? `${n} notes` : 'Một tệp';",
    );
    expect(texts.filter(isEnglish)).toEqual(['Folder', '  notes']);
    expect(texts.flatMap(notVietnamese)).toEqual(['folder', 'notes']);
  });
});

/** Whether a function's source names each parameter again. */
function argumentsUsedBy(entry) {
  if (typeof entry !== 'function') return [];
  const [, parameters, body] = /\((.*?)\)(.*)/s.exec(entry);
  return (parameters.replace(/ = .*/, '').match(/\w+/g) ?? []).map((name) =>
    new RegExp(`\\b${name}\\b`).test(body),
  );
}

it.each(['zh', 'zh-TW', 'vi'])('no entry in %s drops an argument that the English one says', (language) => {
  for (const pick of [catalogueFor, screenCatalogueFor]) {
    const translation = new Map(leavesOf(pick(language)));
    const dropping = leavesOf(pick('en')).filter(([path, entry]) =>
      argumentsUsedBy(entry).some((isUsed, at) => isUsed && !argumentsUsedBy(translation.get(path))[at]),
    );
    expect(dropping.map(([path]) => path)).toEqual([]);
  }
});

it('Traditional Chinese has no Simplified character, and the words and quotes of Taiwan', () => {
  const text = TEXTS['zh-tw'].join('\n');
  const convert = Converter({ from: 'cn', to: 'tw' });
  // These are Traditional characters too.
  const simplified = [...new Set(text)].filter((each) => convert(each) !== each && !'台准里'.includes(each));
  expect(simplified).toEqual([]);
  expect(text.match(/[“”]|文件|設置|用戶|默認|運行|鏈接|插件|數據|信息|批准|創建/g)).toBeNull();
});

it('Vietnamese is in NFC', () => {
  expect(TEXTS.vi.filter((text) => text !== text.normalize('NFC'))).toEqual([]);
});

it.each([
  [
    'zh',
    '2026年12月5日 周六|周日|12月5日 08:05|2020年1月1日 08:05|每周一、日 09:00|每小时|每 15 分钟|仅一次，2027年1月2日 09:30|12,345',
  ],
  [
    'zh-TW',
    '2026年12月5日（週六）|週日|12月5日 08:05|2020年1月1日 08:05|每週一、日 09:00|每小時|每 15 分鐘|僅一次，2027年1月2日 09:30|12,345',
  ],
  [
    'vi',
    'Thứ Bảy, 05/12/2026|CN|08:05 05/12|08:05 01/01/2020|Thứ Hai và Chủ Nhật hằng tuần lúc 09:00|Mỗi giờ|Mỗi 15 phút|Một lần, 02/01/2027 lúc 09:30|12.345',
  ],
])('dates, timings and numbers are written as in %s', (language, expected) => {
  vitest.useFakeTimers({ now: Date.parse('2026-12-25'), toFake: ['Date'] });
  onTestFinished(() => void vitest.useRealTimers());
  const t = catalogueFor(language);
  const { timing } = t.schedules;
  expect([
    t.log.day('2026-12-05'),
    t.overview.activity.weekday('2026-12-06'),
    t.scheduleView.time('2026-12-05T01:05:00Z'),
    t.scheduleView.time('2020-01-01T01:05:00Z'),
    timing.weekly([1, 0], ['09:00']),
    timing.every(3_600_000),
    timing.every(900_000),
    timing.once('2027-01-02 09:30'),
    t.dashboard.number(12_345),
  ]).toEqual(expected.split('|'));
});

it.each([
  ['zh-TW', '正在執行。請先檢查任務本身。', '把路由「a」設為 A，禁止寫入'],
  ['vi', 'Đang chạy. Hãy kiểm tra tác vụ trước.', 'Đã đặt tuyến “a” thành A, cấm ghi'],
])('sentences are joined, and a stored one is said, in %s', (language, joined, stored) => {
  const t = screenCatalogueFor(language);
  expect(joinSentences(asSentence(t.schedules.reasons.running), t.schedules.check.job)).toBe(joined);
  const { text, says } = storeWords((each) => each.overview.routes.saved('a', 'A', 'none'), 200);
  expect(entryText(t, { action: 'route.repoint', summary: text, says, paths: [] }, () => undefined)).toBe(
    stored,
  );
});

it.each([
  [['zh', 'zh-CN', 'zh-Hans', 'zh-Hans-HK'], zh],
  [['zh-TW', 'zh-tw', 'zh-HK', 'zh-Hant', 'zh-Hant-TW'], zhTw],
  [['vi', 'vi-VN'], vi],
  [['en', 'en-GB', 'de', 'nan-TW', ''], en],
])('the codes %j get their language, on screen too', (codes, catalogue) => {
  for (const code of codes) {
    expect(catalogueFor(code), code).toBe(catalogue);
    expect(screenCatalogueFor(code).records.forked('job-1'), code).toBe(catalogue.review.conflicted);
  }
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
