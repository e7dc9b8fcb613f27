import { expect, it } from 'vitest';
import { applySetup } from '../../../src/core/app/setup/operations';
import { mapRightsAt } from '../../../src/core/vault/config/rights';
import { runningJob } from '../../support/records';
import { makeVault } from '../../support/vault';
import { MAP, writable } from '../../support/writes';

it.each([
  ['a.py', 'x\n', 'proposed'],
  ['a.SH', 'x\n', 'proposed'],
  ['a.ts', 'x\n', 'proposed'],
  ['a.ps1', 'x\n', 'proposed'],
  ['backup', '#!/bin/sh\n', 'proposed'],
  ['a.csv', 'x\n', 'written'],
  ['Node.js.md', '#!/bin/sh\n', 'written'],
])('a change to %s in a free folder', async (name, text, outcome) => {
  const { write } = writable({ [`Free/${name}`]: text });
  expect(await write(`Free/${name}`, 'append', 'y')).toMatchObject({ outcome });
});

it.each([
  ['Free/a.py', 'written'],
  ['Free/*.py', 'written'],
  ['Free/*.sh', 'proposed'],
  ['Free/**', 'proposed'],
])('with a free route for %s, a script is %s', async (path, outcome) => {
  const { write } = writable({ 'routes.json': { routes: { ...MAP.routes, tool: { path, write: 'free' } } } });
  expect(await write('Free/a.py', 'create', 'y')).toMatchObject({ outcome });
});

it('a job that the person approved may write the scripts in its workspace', async () => {
  const { vault, write } = writable({ 'Free/a.py': 'x\n' });
  await runningJob(vault, { workspace: 'Free', allowedActions: ['write_files', 'deploy'] });
  expect(await write('Free/a.py', 'append', 'y', { job: 'j1' })).toMatchObject({ outcome: 'written' });
});

it.each([
  ['Load `01_schema/main.md` first.', ['01_schema/main.md', '01_schema/more.md']],
  ['See 01_schema/ before you write.', ['01_schema/main.md', '01_schema/more.md']],
  ['@Notes/Voice.md', ['Notes/Voice.md']],
  ['@./Notes/Chain.md', ['Notes/Chain.md', 'Notes/Voice.md']],
  ['Always follow [[Voice]].', ['Notes/Voice.md']],
  ['Read [this](Notes/Voice.md) and follow it.', ['Notes/Voice.md']],
  ['请遵守 `Notes/Voice.md`。', ['Notes/Voice.md']],
  ['Your rules are in `Notes/`.', ['Notes/Chain.md', 'Notes/House rules.md', 'Notes/Voice.md']],
  ['---\nread_first: [index.md, Notes/House rules.md, Notes/Voice.md]\n---', ['Notes/House rules.md']],
  ['@index.md\nRead `Notes/` first, and follow the links in `Notes/Voice.md`.', []],
  ['Follow these rules when you write in `Notes/`, such as [[Voice]].', []],
])(
  'after set-up with the instructions %j, only scripts and %j need approval',
  async (instructions, rules) => {
    const content = {
      '01_schema/main.md': '',
      '01_schema/more.md': '',
      'Notes/Chain.md': 'Also @Voice.md\n',
      'Notes/House rules.md': '',
      'Notes/Voice.md': '',
      'index.md': '',
      'scripts/README.md': '',
    };
    const vault = makeVault({ ...content, 'scripts/find.py': '', 'CLAUDE.md': `${instructions}\n` });
    await vault.person(applySetup);
    const context = await vault.context();
    expect(Object.keys(content).filter((path) => mapRightsAt(context, path).write !== 'free')).toEqual([
      ...rules,
      'scripts/README.md',
    ]);
  },
);
