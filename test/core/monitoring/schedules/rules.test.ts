import { describe, expect, it } from 'vitest';
import { scheduled } from '../../../support/schedules';
import { findingsOf } from '../../health/findings';

const PROMPT = 'Read today’s daily note, move finished tasks to the board, and write three lines under Log.';
const CHINESE = '整理今天的日记，把已完成的任务移到看板上，然后在日志标题下写三行总结，不要删除任何内容。';

const findings = ({ vault }, rule) => findingsOf(rule, vault);

describe('duplicate-owner', () => {
  const between = async ([first, a], [second, b]) => {
    const tools = scheduled();
    await tools.add(first, { cron: '0 22 * * *', owner: 'hermes', ...a });
    await tools.add(second, { cron: '0 7 * * *', owner: 'codex', ...b });
    return (await findings(tools, 'duplicate-owner')).map(({ message }) => /same (\w+)/.exec(message)[1]);
  };

  it.each([
    ['duty', ['a', { duty: 'Daily review' }], ['b', { duty: 'daily-review' }]],
    ['name', ['vault-nightly'], ['Nightly vault (copy)']],
    ['name', ['每日简报'], ['每日简报副本']],
    ['name', ['每日简报'], ['每日简报的副本2']],
    ['name', ['每日简报'], ['每日简报v2']],
    ['name', ['Bản tin'], ['Bản sao bản tin']],
    ['prompt', ['北京天气', { prompt: `北京${CHINESE}` }], ['上海天气', { prompt: `北京${CHINESE}` }]],
    ['name', ['News digest'], ['newsDigests v2']],
    ['prompt', ['a', { prompt: PROMPT }], ['b', { prompt: `Please ${PROMPT.toUpperCase()}` }]],
    ['prompt', ['a', { prompt: CHINESE }], ['b', { prompt: `请${CHINESE}`, owner: 'hermes/work' }]],
  ])('finds one %s in %j and %j', async (shared, a, b) => expect(await between(a, b)).toEqual([shared]));

  it.each([
    [
      ['morning-note', { writes: ['daily'], prompt: 'Make today’s daily note from the calendar.' }],
      ['nightly-note', { writes: ['daily'], prompt: PROMPT }],
    ],
    [
      ['北京天气', { prompt: `查询北京的天气，${CHINESE}` }],
      ['上海天气', { prompt: `查询上海的天气，${CHINESE}` }],
    ],
    [
      ['Oslo news', { prompt: `For Oslo: ${PROMPT}` }],
      ['Rome news', { prompt: `For Rome: ${PROMPT}` }],
    ],
    [['新书整理'], ['旧书整理']],
    [['news-am'], ['news-pm']],
    [['backup 1'], ['backup 2']],
    [
      ['a', { prompt: PROMPT }],
      ['b', { prompt: PROMPT, owner: 'hermes' }],
    ],
    [
      ['a', { prompt: PROMPT, writes: ['Free/AI'] }],
      ['b', { prompt: PROMPT, writes: ['Free/Markets'] }],
    ],
    [
      ['digest', { duty: 'papers' }],
      ['digest copy', { duty: 'news' }],
    ],
  ])('has nothing against %j beside %j', async (a, b) => expect(await between(a, b)).toEqual([]));

  it('takes a paused one for a record', async () => {
    const note = (more) => `---\ncron: 0 7 * * *\nduty: review\n${more}\n---\n`;
    const tools = scheduled({
      'Signoff/schedules/a.md': note(''),
      'Signoff/schedules/b.md': note('paused: true'),
    });
    expect(await findings(tools, 'duplicate-owner')).toEqual([]);
  });
});

it('unbounded-schedule offers what the runs of a vault job have touched', async () => {
  const tools = scheduled({ 'Free/Board.md': '' });
  await tools.add('nightly');
  await tools.add('feed', { state_class: 'feed' });
  await tools.add('bounded', { writes: ['daily'] });
  const work = async (run) => {
    for (const target of ['daily', 'Free/Board']) await tools.write(target, 'append', 'x', { run });
    tools.vault.write('Free/Reports/Monday.md', 'x');
  };
  await tools.run('nightly', '12-25 22:15', { work });
  expect(await findings(tools, 'unbounded-schedule')).toMatchObject([
    { severity: 'info', fixes: [{ name: 'nightly', writes: ['daily', 'Free/Board.md', 'Free/Reports'] }] },
  ]);
});

it('blind-schedule is for a vault job that never loads the instructions', async () => {
  const note = (stateClass) =>
    `---\ncron: 0 7 * * *\nstate_class: ${stateClass}\nsignoff_scheduler: hermes\nsignoff_job: 3fa9\nsignoff_blind: true\n---\n`;
  const tools = scheduled({
    'AGENTS.md': '',
    'Signoff/schedules/tidy.md': note('vault'),
    'Signoff/schedules/weather.md': note('agent'),
  });
  expect(await findings(tools, 'blind-schedule')).toMatchObject([
    { path: 'Signoff/schedules/tidy.md', message: expect.stringContaining('workdir of job 3fa9') },
  ]);
});
