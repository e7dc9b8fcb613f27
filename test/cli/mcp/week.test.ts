import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { applySetup } from '../../../src/core/app/setup/operations';
import { addRecipe } from '../../../src/core/assistant/routines/add-recipe';
import { textHash } from '../../../src/core/base/hash';
import { connect, movableClock } from '../../support/mcp';
import { makeVault } from '../../support/vault';

const DAYS = ['04', '05', '06', '07', '08', '09', '10'].map((day) => `2027-01-${day}`);
const POLICY = { timezone: 'Asia/Shanghai', noise: ['lunch'], hotMemoryCharacters: 900 };
const RELEASES = ['https://example.com/v1.2', 'https://arxiv.org/abs/2612.01234v1'];

const todoist = (day) => ({
  results: [
    { id: `a${day}`, content: `写周报 ${day}`, project_id: 'p1', priority: 4, due: { date: day } },
    {
      id: 'rent',
      content: 'Trả tiền nhà [[No such note]]',
      project_id: 'p2',
      priority: 1,
      due: { date: '2027-01-01' },
    },
  ],
  next_cursor: null,
});
const calendar = (day, hour) => ({
  kind: 'calendar#events',
  items: [
    {
      id: `s${day}`,
      summary: 'Stand-up',
      start: { dateTime: `${day}T0${hour}:30:00Z` },
      end: { dateTime: `${day}T0${hour}:45:00Z` },
    },
    {
      id: `l${day}`,
      summary: 'Lunch',
      start: { dateTime: `${day}T04:00:00Z` },
      end: { dateTime: `${day}T05:00:00Z` },
    },
  ],
});
const PROJECTS = {
  results: [
    { id: 'p1', name: 'Work' },
    { id: 'p2', name: 'Nhà' },
  ],
};

describe.each(['assistant', 'numbered'])('a week over MCP in the %s starter', (preset) => {
  it('leaves the expected notes, no unlogged write, and no orphan or broken link', async () => {
    const vault = makeVault();
    vault.setNow('2027-01-04T00:00:00+08:00');
    await vault.person(applySetup, { preset });
    vault.edit('routes.json', (text) => text.replace('"policy": {}', `"policy": ${JSON.stringify(POLICY)}`));
    for (const recipe of ['morning-note', 'news-digest', 'nightly-pass'])
      await vault.as('hermes')(addRecipe, { recipe });
    const { routes } = JSON.parse(vault.read('routes.json'));
    const before = vault.snapshot();

    const clock = movableClock('2027-01-04T00:00:00+08:00');
    const { call } = await connect(vault.root, { agent: 'hermes' });
    const must = async (tool, input) => {
      const reply = await call(tool, input);
      expect(reply, JSON.stringify(input)).toMatchObject({ isError: false });
      expect(reply.outcome).not.toBe('proposed');
      return reply;
    };
    async function during(name, time, work) {
      clock.set(`${time}+08:00`);
      const { id: run } = await must('run', { name, status: 'start' });
      const status = await work((action, input) => must('memory', { action, run, ...input }), run);
      const { state, unlogged } = await must('run', { name, status: status ?? 'ok' });
      expect([state, unlogged], `${name} at ${time}`).toEqual([status ?? 'ok', []]);
    }

    const briefs = [];
    for (const [at, day] of DAYS.entries()) {
      // 06:50 in Shanghai is still yesterday on the server.
      await during('morning-note', `${day}T06:50`, async (memory) => {
        await memory('plan', {
          tasks: JSON.stringify(todoist(day)),
          projects: PROJECTS,
          events: calendar(day, 1),
        });
        await memory('plan', { tasks: todoist(day), projects: PROJECTS, events: calendar(day, 2) });
        briefs.push((await memory('brief')).text);
      });
      await during('news-digest', `${day}T08:00`, async (memory, run) => {
        const fetched = [
          `${RELEASES[0]}?utm_source=day${at}`,
          ...(at >= 3 ? [at === 3 ? RELEASES[1] : 'https://arxiv.org/pdf/2612.01234v2'] : []),
        ];
        const { unseen } = await memory('seen', { items: fetched, target: 'digests', days: 14 });
        if (unseen.length === 0) return 'quiet';
        await must('write', {
          target: `digests:News ${day}`,
          mode: 'create',
          text: unseen.map((url) => `- ${url}\n`).join(''),
          run,
        });
        await memory('add', { text: `[[News ${day}]]` });
        return undefined;
      });
      await during('nightly-pass', `${day}T22:15`, async (memory) => {
        await memory('remember', { kind: 'event', text: `Shipped part ${at}` });
        await memory('remember', { kind: 'lesson', text: `Lesson ${at}: ${'先备份再部署。'.repeat(10)}` });
        await memory('remember', { kind: 'fact', text: 'The blog listens on 8443' });
        if (at === 1)
          await memory('remember', { kind: 'error', text: '502 after a reload: wait for the socket' });
        if (at === 2)
          await memory('remember', {
            kind: 'procedure',
            title: 'Renew the certificate',
            text: '1. Run certbot',
          });
        if (at === 3) await memory('remember', { text: 'Look at standing desks' });
      });
    }
    const [hot] = (await must('memory', { action: 'usage' })).stores;
    expect([hot.full, (await must('health', { rule: 'hot-memory-full' })).total]).toEqual([true, 1]);
    await must('memory', { action: 'promote', items: hot.entries.slice(0, 4).map(({ id }) => id) });
    const report = await must('memory', { action: 'report' });

    const lessonsIn = (route) =>
      vault
        .read(routes[route].path)
        .match(/Lesson \d/g)
        .join();
    expect([lessonsIn('memory'), lessonsIn('hot_memory')]).toEqual([
      'Lesson 0,Lesson 1,Lesson 2,Lesson 3',
      'Lesson 4,Lesson 5,Lesson 6',
    ]);
    expect(vault.read(routes.memory.path).match(/8443/g)).toHaveLength(1);
    expect(vault.read(routes.troubleshooting.path)).toContain('2027-01-05 (hermes) 502');
    expect(vault.read(`${routes.daily.path}/2027-01-06.md`)).toMatch(
      /## Tasks[^]*- \[ \] 写周报 2027-01-06 \(p1\)[^]*## Schedule[^]*09:30 - 09:45 Stand-up[^]*## Log[^]*22:15 \(hermes\) Shipped part 2/,
    );
    expect(briefs[0]).toMatch(/写周报[^]*10:30/);
    expect(briefs.join()).not.toMatch(/\[\[|\[ \]|Lunch|09:30 -/);

    const changed = vault
      .paths()
      .filter((path) => !path.startsWith(routes.signoff.path) && vault.read(path) !== before[path]);
    expect(changed).toEqual(
      [
        ...DAYS.map((day) => `${routes.daily.path}/${day}.md`),
        ...[DAYS[0], DAYS[3]].map((day) => `${routes.digests.path}/News ${day}.md`),
        ...['hot_memory', 'memory', 'troubleshooting'].map((route) => routes[route].path),
        `${routes.skills.path}/renew-the-certificate/SKILL.md`,
        preset === 'numbered' ? 'Inbox.md' : 'Inbox/Unsorted.md',
        report.path,
      ].sort(),
    );
    const entries = (await vault.person(listLog, { limit: 10_000 })).entries.reverse();
    for (const path of changed) {
      const writes = entries.filter(({ action, paths }) => action === 'write' && paths[0] === path);
      const hashes = [before[path] && textHash(before[path]), ...writes.map(({ after }) => after)];
      expect([...writes.map((write) => write.before), textHash(vault.read(path))], path).toEqual(hashes);
    }
    expect(await must('status')).toMatchObject({ needsPerson: [], alarms: [], breaches: [] });
    // The server's clock is ahead of the files' times, which makes notes look old.
    expect((await must('health')).findings.filter(({ rule }) => rule !== 'stale')).toEqual([]);
  }, 240_000);
});
