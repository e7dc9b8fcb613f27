import { describe, expect, it } from 'vitest';
import { schedulersMachine } from '../../pkg/node/schedulers';
import { importHermes } from '../../src/core/app/import-hermes';
import { listSchedules } from '../../src/core/monitoring/schedules/operations';
import { loadRecords } from '../../src/core/records/load-records';
import { readFreshness } from '../../src/core/review/gate/rate-domains';
import { en } from '../../src/locales/en';
import { HANDOFF } from '../support/records';
import { makeVault } from '../support/vault';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le');

const SAVED = {
  'with a BOM': (text) => `\ufeff${text}`,
  'with CRLF': crlf,
  'with CR alone': (text) => text.replaceAll('\n', '\r'),
  'with a BOM and CRLF': (text) => `\ufeff${crlf(text)}`,
  'as UTF-16': utf16,
  'as big-endian UTF-16': (text) => utf16(text).swap16(),
  'with decomposed accents': (text) => text.normalize('NFD'),
  'without a last line end': (text) => text.trimEnd(),
  'with spaces at the ends of lines': (text) => text.replace(/(?<!---)\n/g, '  \n'),
};

const MAP = json({
  routes: { work: { path: 'Công việc', write: 'free' }, daily: '日记' },
  policy: { timezone: 'Asia/Shanghai' },
});
const AGENTS =
  '---\nallowed_actors: telegram:1, telegram:2\n---\n\n| Agent | Role | Writes |\n|---|---|---|\n| codex | executor, reviewer | `work`, `日记` |\n';
const REGISTRY = json({
  jobs: [
    {
      id: 'a1',
      name: 'Bản tin',
      prompt: '早报',
      enabled: true,
      schedule: { kind: 'once', run_at: '2026-12-30T09:00:00+08:00' },
    },
  ],
});

async function controlOf(files) {
  const { routes, policy, owners, instructions, problem } = (await makeVault(files).context()).control;
  return problem ? problem.message(en) : { routes, policy, owners, actors: instructions?.allowedActors };
}

async function dropOf(path, content) {
  const { records, problems } = await loadRecords(await makeVault({ [path]: content }).context());
  const [record] = records;
  return (
    problems[0]?.cause(en) ?? { status: record.status, payload: JSON.stringify(record.payload).normalize() }
  );
}

async function registryOf(content) {
  const [vault, home] = [makeVault(), makeVault({ 'cron/jobs.json': content })];
  await vault.as('hermes')(importHermes(schedulersMachine(vault.root, {}), home.root), {});
  const { schedules, alarms } = await vault.person(listSchedules);
  return alarms[0]?.reason ?? schedules.map(({ name, nextRun }) => [name.normalize(), nextRun]);
}

const FILES = {
  'the route map': [
    MAP,
    (content) => controlOf({ 'routes.json': content }),
    { routes: [{ path: 'Công việc' }, { path: '日记' }] },
  ],
  'AGENTS.md': [
    AGENTS,
    (content) => controlOf({ 'routes.json': MAP, 'AGENTS.md': content }),
    {
      owners: [{ roles: ['executor', 'reviewer'], writes: ['work', '日记'] }],
      actors: ['telegram:1', 'telegram:2'],
    },
  ],
  'a job': [
    json({ intent: 'Kiểm tra', allowedActions: ['run_tests'], riskLevel: 'low', plan: ['测试'] }),
    (content) => dropOf('Signoff/jobs/a.json', content),
    { status: 'queued' },
  ],
  'a handoff': [
    json({ ...HANDOFF, summary: 'Đã chuyển 博客' }),
    (content) => dropOf('Signoff/handoffs/a.json', content),
    { status: 'submitted' },
  ],
  'a handoff in Markdown': [
    'Tool: codex\n\n## Summary\nĐã chuyển\n\n## Changes\n- 改了配置\n\n## Verification\n- Passed\n\n## Rollback\nRestore\n',
    (content) => dropOf('Signoff/handoffs/a.md', content),
    { status: 'submitted' },
  ],
  "Hermes's registry": [REGISTRY, registryOf, [['Bản tin', '2026-12-30T08:00:00.000+07:00']]],
};

describe.each(Object.entries(FILES))('%s', (_, [text, read, meaning]) => {
  it('is read rightly as it is', async () => {
    expect(await read(text)).toMatchObject(meaning);
  });

  it.each(Object.entries(SAVED))('means the same %s', async (_how, save) => {
    expect(await read(save(text))).toEqual(await read(text));
  });
});

// Hermes writes its registry itself, and always as UTF-8.
it.each(Object.keys(FILES).slice(0, -1))('%s in GBK is refused with that cause', async (name) => {
  const [text, read] = FILES[name];
  const [before, after] = text.split(/[^ -~\n]+(.*)/s);
  const bytes = Buffer.concat([Buffer.from(before), Buffer.from('c8d5bcc7', 'hex'), Buffer.from(after)]);
  expect(await read(bytes)).toContain('UTF-8');
});

it('in a flat map, a reserved name in other letter case can still be a route', async () => {
  const { routes } = await controlOf({
    'routes.json': { Policy: { path: 'A' }, Routes: { path: 'B' }, Exclude: { path: 'C' } },
  });
  expect(routes.map(({ name, path }) => name + path)).toEqual(['policyA', 'routesB', 'excludeC']);
});

describe('other letter case and punctuation', () => {
  const same = (name, change) => async () => {
    const [text, read] = FILES[name];
    expect(change(text)).not.toBe(text);
    expect(await read(change(text))).toEqual(await read(text));
  };

  it.each([
    [
      'the route map',
      'values and names in capitals',
      (text) => text.replace('"free"', '"FREE"').replace('"work"', '"Work"'),
    ],
    [
      'the route map',
      'keys in capitals',
      (text) => text.replace(/"(routes|path|write|policy|timezone)"/g, (key) => key.toUpperCase()),
    ],
    [
      'AGENTS.md',
      'a table in capitals',
      (text) => text.replace(/Agent|Role|Writes|codex|executor/g, (word) => word.toUpperCase()),
    ],
    ['AGENTS.md', 'a property in capitals', (text) => text.replace('allowed_actors', 'Allowed_Actors')],
    ['AGENTS.md', 'full-width commas', (text) => text.replaceAll(', ', '，')],
    ['AGENTS.md', 'full-width colons in ids', (text) => text.replaceAll('telegram:', 'telegram：')],
    ['AGENTS.md', 'full-width bars', (text) => text.replaceAll('|', '｜')],
    [
      'a job',
      'keys and values in capitals',
      (text) => text.replace(/intent|riskLevel|low(?=")/g, (word) => word.toUpperCase()),
    ],
    ['a handoff', 'keys in capitals', (text) => text.replace(/"\w+":/g, (key) => key.toUpperCase())],
    ['a handoff in Markdown', 'a full-width colon', (text) => text.replace('Tool: ', 'TOOL：')],
  ])('%s means the same with %s', (name, _, change) => same(name, change)());

  it.each(['the route map', 'a job', 'a handoff', "Hermes's registry"])(
    '%s names a full-width mark',
    async (name) => {
      const [text, read] = FILES[name];
      for (const [plain, wide] of [
        [':', '：'],
        [',', '，'],
        ['"', '“'],
      ])
        expect(await read(text.replace(plain, wide))).toMatch(new RegExp(`[Ll]ine \\d.*${wide}`));
    },
  );

  it('AGENTS.md names a property with a full-width colon', async () => {
    expect(await FILES['AGENTS.md'][1](AGENTS.replace('allowed_actors: ', 'allowed_actors：'))).toMatch(
      /AGENTS.md.*[Ll]ine/,
    );
  });

  it('the files are found under other names', async () => {
    expect(await controlOf({ 'Routes.JSON': MAP, 'agents.md': AGENTS })).toEqual(
      await FILES['AGENTS.md'][1](AGENTS),
    );
  });
});

describe('other spellings of a date', () => {
  it.each([
    '2026-12-30 09:00:00+08:00',
    '2026-12-30T01:00:00Z',
    '2026-12-30T09:00:00.000000+08:00',
    '2026-12-30T09:00:00+0800',
  ])('%s is the same time in the registry', async (time) => {
    expect(await registryOf(REGISTRY.replace('2026-12-30T09:00:00+08:00', time))).toEqual(
      await registryOf(REGISTRY),
    );
  });

  it.each(['2026/12/20', '2026年12月20日', '20/12/2026', 'Dec 20, 2026', '２０２６-１２-２０'])(
    '%s verifies a fact',
    async (day) => {
      const vault = makeVault({
        'CANONICAL_STATE.md': `| Key | Fact | Last verified |\n|---|---|---|\n| a | b | ${day} |\n`,
      });
      expect((await readFreshness(await vault.context())).domains).toMatchObject([
        { status: 'OK', facts: 1 },
      ]);
    },
  );
});
