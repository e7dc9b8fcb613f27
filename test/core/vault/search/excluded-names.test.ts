import { expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { openReview } from '../../../../src/core/app/views/operations';
import { decide } from '../../../../src/core/review/decisions/operations';
import { withholdExcluded } from '../../../../src/core/vault/config/withhold';
import { signoffIn } from '../../../support/signoff';
import { MAP, writable } from '../../../support/writes';

const PRIVATE = /zebra|lawyer/i;

/** A vault in which agents have worked in two folders, which are then excluded. */
async function excludedLater() {
  const { vault, write } = writable({
    'Free/Own/Zebra divorce.md': 'Call the lawyer.\n',
    'Propose/Own/Zebra will.md': 'The lawyer has it.\n',
    'Append/Own/Zebra diary.md': 'Saw the lawyer.\n',
    'Free/Public.md': 'See [[Other]] and Free/Own/x.md.\n',
    'Free/Other.md': '',
  });
  vault.setNow(new Date().toISOString());
  const command = signoffIn(vault.root);
  const signoff = async (args) => {
    const { stdout, stderr } = await command(args, { env: { SIGNOFF_AGENT: 'codex' } });
    return stdout + stderr;
  };
  const run = async (text) => {
    await signoff('run start nightly');
    for (const path of ['Free/Own/Zebra divorce.md', 'Append/Own/Zebra diary.md']) vault.write(path, text);
    return signoff([
      'run',
      'finish',
      'nightly',
      '--status',
      'failed',
      '--summary',
      'Stuck at Free/Own/Zebra divorce.md, sorry',
    ]);
  };
  const written = await write('Free/Own/Zebra divorce.md', 'edit', 'Pay', {
    find: 'Call',
    reason: 'The lawyer asked',
  });
  const waiting = await write('Propose/Own/Zebra will.md', 'append', 'Ask the lawyer');
  const { id } = await write('Propose/Own/Zebra new.md', 'create', 'A new lawyer');
  const { shown } = await vault.person(openReview, { id });
  await vault.person(decide, { id, shown, decision: 'reject', reason: 'No other lawyer' });
  // The log keeps a refusal's path a second time, in the field `says`.
  await expect(write('None/Own/Zebra plan.md', 'create', 'x')).rejects.toMatchObject({ code: 'refused' });
  await run('The lawyer again.\n');
  vault.write('routes.json', { ...MAP, exclude: ['Free/Own', 'Propose/Own', 'Append/Own', 'None/Own'] });
  return { vault, signoff, run, written, waiting };
}

it('keeps what was stored before an exclusion out of every answer', async () => {
  const { vault, signoff, written, waiting } = await excludedLater();
  const calls = [
    ...[
      'status',
      'context',
      'health',
      'audit',
      'brief',
      'log',
      'changes',
      'links',
      'gate',
      'schedule list',
      'schedule show nightly',
    ],
    ...['proposal list', `proposal show ${waiting.id}`, `undo ${written.id}`, 'read zeb'],
    ...['logs', 'undo', 'proposals', 'schedules', 'signoff'].flatMap((name) => {
      const folder = name === 'signoff' ? 'Signoff' : `Signoff/${name}`;
      return [
        ['search', '*', '--route', folder],
        ['search', 'zeb', '--route', folder],
        ['ls', folder],
      ];
    }),
    ...vault.paths('Signoff').map((path) => ['read', path]),
  ].map((call) => (typeof call === 'string' ? call.split(' ') : call));
  const leaks = [];
  for (const call of calls)
    if (PRIVATE.test((await signoff([...call, '--json'])).replace(call[0] === 'read' ? call[1] : '', '')))
      leaks.push(call.join(' '));
  expect(leaks).toEqual([]);
  expect(await signoff('log --path Zeb')).toBe('No entries.\n');
  expect(await signoff('status')).toContain('Waiting for the person (1)');
  expect(await signoff('schedule show nightly')).toContain('Stuck at [excluded], sorry');
});

it('still shows the person everything, and agents the other notes as they are', async () => {
  const { vault, signoff, waiting } = await excludedLater();
  expect(JSON.stringify(await vault.person(listLog))).toContain('The lawyer asked');
  expect((await vault.person(openReview, { id: waiting.id })).row.title).toContain('Zebra will');
  expect(await signoff('read Public')).toContain('See [[Other]] and Free/Own/x.md.');
});

it('stores no excluded path in a new run, and gives none as the target of a link', async () => {
  const { vault, signoff, run } = await excludedLater();
  vault.remove('Signoff/logs');
  expect(await run('Once more.\n')).not.toMatch(PRIVATE);
  expect(vault.paths('Signoff/logs').map(vault.read).join()).toMatch(/^(?![^]*Zebra)[^]*Stuck at/);
  vault.write('Free/Other.md', '[[Zebra divorce]] [[Public]]');
  expect(JSON.parse(await signoff('links Other --json')).resolved).toEqual({
    'Free/Other.md': { 'Free/Public.md': 1 },
  });
});

it.each([
  ['In Free/drafts/My plan.md and Free/b.md', 'In [excluded] and Free/b.md'],
  ['cat /home/me/vault/Free/drafts/a.pdf: denied', 'cat /home/me/vault/[excluded]: denied'],
  ['[[free/Drafts/Kế hoạch|plan]]', '[[[excluded]|plan]]'],
  ['The rule Free/drafts', 'The rule Free/drafts'],
  ['Old/Free/drafts/a.md, Free/drafts2/a.md', 'Old/Free/drafts/a.md, Free/drafts2/a.md'],
])('turns %j into %j', async (text, expected) => {
  expect(withholdExcluded((await writable().vault.context()).control, text)).toBe(expected);
});
