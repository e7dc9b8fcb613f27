import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { openReview } from '../../../src/core/app/views/operations';
import { entryText } from '../../../src/core/app/views/plain-summary';
import { perform } from '../../../src/core/app/perform';
import { readWords, storeWords } from '../../../src/core/base/stored-phrase';
import { readLog } from '../../../src/core/writes/log/read-log';
import { en } from '../../../src/locales/en';
import { zh } from '../../../src/locales/zh';
import { TOKEN, writable } from '../../support/writes';

describe('a stored phrase', () => {
  it.each([
    ['a constant', (t) => t.rights.unrouted],
    ['one with arguments', (t) => t.rights.route('工作', 'propose')],
    ['one within another', (t) => t.changes.refused('a.md', t.rights.never('codex', 'People'))],
    ['several, with other words between', (t) => `write: ${t.rights.hidden} (${t.rights.excluded})`],
    ['one with a list', (t) => t.rights.outsideWrites('codex', ['a', 'b'])],
    ['one with an object', (t) => t.jobs.riskBecause('high', { kind: 'action', action: 'deploy' })],
    ['one with an argument left out', (t) => t.control.paused(undefined)],
  ])('is read in each language: %s', (_, phrase) => {
    const stored = storeWords(phrase, 500);
    expect([stored.text, readWords(zh, stored)]).toEqual([phrase(en), phrase(zh)]);
  });

  it('leaves someone’s own words as they are, also where they are the product’s', () => {
    expect(storeWords(en.rights.unrouted, 500)).toEqual({ text: en.rights.unrouted });
  });

  it('keeps no secret, and nothing that its text has lost', () => {
    expect(JSON.stringify(storeWords((t) => t.control.paused(TOKEN), 500))).not.toContain(TOKEN);
    expect(storeWords((t) => t.rights.unrouted, 10).says).toBeUndefined();
  });

  it.each([
    '{"rights.hidden":[]}',
    '{"no.such":[]}',
    '{"rights.outsideWrites":[]}',
    '{"rights.constructor":["x"]}',
    '{',
    '7',
  ])('cannot make the line say something else: %s', (says) =>
    expect(readWords(zh, { text: 'Deleted it', says })).toBe('Deleted it'),
  );
});

it('the person reads in Chinese what an agent’s command has stored', async () => {
  const { vault, write } = writable();
  const { id } = await write('Propose/a.md', 'append', 'x');
  await write('Free/a.md', 'append', 'x');
  await write('None/a.md', 'append', 'x').catch(() => undefined);

  const { row, details } = await perform({ ...vault.session('person'), t: zh }, openReview, { id });
  const { entries } = await readLog(await vault.context(), { limit: 10 });
  const shown = [
    row.title,
    details.at(-1).lines[0],
    ...entries.map((entry) => entryText(zh, entry, () => undefined)),
  ];
  expect(shown.length).toBe(5);
  expect(shown.filter((text) => /[a-z]{2,} [a-z]{2,}/i.test(text) || !/\p{sc=Han}/u.test(text))).toEqual([]);
  expect(JSON.stringify(await vault.as('codex')(listLog))).not.toContain('says');
});
