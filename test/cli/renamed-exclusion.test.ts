import { expect, it } from 'vitest';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

const DIARY = { 'Private/Diary/May.md': 'zebra', 'Private/Diary/June.md': 'zebra' };
const NOT_FOUND = { code: 0, stdout: 'No notes found.\n' };
const STOPPED = { code: 3, stdout: '', stderr: expect.stringContaining('has lost the place') };

/** A vault in which an agent has only searched. */
async function searchedOnce(files = DIARY) {
  const vault = makeVault({
    '.obsidian/': '',
    'routes.json': { routes: { work: 'Work' }, exclude: ['Private'] },
    'Work/Plan.md': 'plan',
    'Work/index.md': 'index',
    ...files,
  });
  const signoff = signoffIn(vault.root);
  const search = () => signoff('search zebra --agent claude');
  expect(await search()).toMatchObject(NOT_FOUND);
  const move = (from, to) => {
    for (const path of vault.paths(from)) vault.write(to + path.slice(from.length), vault.read(path));
    vault.remove(from);
  };
  return { vault, signoff, search, move };
}

it.each([[[]], [['Private/']], [['Private/.DS_Store']], [['Private/New.md']]])(
  'a renamed exclusion stops agents until the person keeps the rule, with %j in its place',
  async (left) => {
    const { vault, signoff, search, move } = await searchedOnce();
    move('Private', 'Personal');
    for (const path of left) vault.write(path, '');
    for (let turn = 0; turn < 2; turn++) expect(await search()).toMatchObject(STOPPED);

    await signoff('review', { input: '\n', terminal: true });
    expect(await search()).toMatchObject(STOPPED);
    expect((await signoff('review', { input: '1\n', terminal: true })).stdout).toContain('Decided 1 of 1');
    expect((await search()).stdout).toContain('Personal/Diary/May.md');
  },
);

it('a folder that is not there opens nothing, until its notes arrive under another name', async () => {
  const { vault, signoff, search } = await searchedOnce();
  vault.remove('Private');
  expect(await search()).toMatchObject(NOT_FOUND);
  expect((await signoff('status --json')).json.deadRules).toHaveLength(1);
  vault.write('Personal/Diary/May.md', 'zebra');
  expect(await search()).toMatchObject(STOPPED);
});

const named = (folder, names, text = 'zebra') =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}`, text]));
const SCANS = named('Private', ['1.pdf', '2.pdf', '3.pdf'], '');

it.each([
  ['attachments stay behind', SCANS, {}, SCANS],
  ['one of its notes is made anew', {}, {}, { 'Private/Diary/May.md': '' }],
  ['it has grown', {}, named('Private/Diary', ['a.md', 'b.md', 'c.md', 'd.md']), { 'Private/New.md': '' }],
  ['a note has a namesake', {}, {}, { 'Private/': '', 'Work/May.md': '' }],
])('a renamed exclusion stops agents although %s', async (_, first, before, after) => {
  const { vault, search, move } = await searchedOnce({ ...DIARY, ...first });
  for (const [path, text] of Object.entries(before)) vault.write(path, text);
  move('Private', 'Personal');
  for (const [path, text] of Object.entries(after)) vault.write(path, text);
  expect(await search()).toMatchObject(STOPPED);
  for (const name of ['w', 'x', 'y', 'z']) vault.write(`Personal/Diary/${name}.md`, '');
  expect(await search()).toMatchObject(STOPPED);
});

it('a folder that was empty when it was last seen may have been renamed, but only to one that is new by then', async () => {
  const renamed = await searchedOnce({ 'Private/': '' });
  renamed.vault.write('Private/Diary.md', 'zebra');
  renamed.move('Private', 'Personal');
  expect(await renamed.search()).toMatchObject(STOPPED);

  const { vault, search } = await searchedOnce({ 'Private/': '' });
  vault.remove('Private');
  expect(await search()).toMatchObject(NOT_FOUND);
  vault.write('Later/Note.md', '');
  expect(await search()).toMatchObject(NOT_FOUND);
});

it('a rename that arrives file by file stops agents at the second', async () => {
  const { vault, search } = await searchedOnce(
    named('Private', ['Ada.md', 'Bo.md', 'Cy.md', 'Di.md', 'Ed.md']),
  );
  const codes = [];
  for (const name of ['Ada.md', 'Bo.md']) {
    vault.write(`Personal/${name}`, 'zebra');
    vault.remove(`Private/${name}`);
    codes.push((await search()).code);
  }
  expect(codes).toEqual([0, 3]);
});

it('a namesake of a deleted note stops nobody', async () => {
  const { vault, search } = await searchedOnce({
    ...DIARY,
    ...named('Private', ['README.md', 'Untitled.md']),
  });
  vault.remove('Private');
  for (const name of ['README.md', 'Untitled.md']) vault.write(`Trips/${name}`, '');
  vault.write('Work/May.md', '');
  expect(await search()).toMatchObject(NOT_FOUND);
});

it('a folder whose notes all have namesakes elsewhere stops agents once it is gone', async () => {
  const { search, move } = await searchedOnce({ 'Private/index.md': 'zebra' });
  move('Private', 'Personal');
  expect(await search()).toMatchObject(STOPPED);
});

it('a note that is put among others was taken out on purpose, and later ones are followed', async () => {
  const { vault, search, move } = await searchedOnce({ 'Private/Draft.md': 'ready' });
  vault.write('Work/Draft.md', 'ready');
  vault.remove('Private/Draft.md');
  expect(await search()).toMatchObject(NOT_FOUND);
  vault.write('Private/Next.md', 'zebra');
  expect(await search()).toMatchObject(NOT_FOUND);
  move('Private', 'Work/Old');
  vault.write('Private/', '');
  expect(await search()).toMatchObject(STOPPED);
});

it('what is noted of a folder holds no name from it, and stays as it is while the folder does', async () => {
  const { vault, search } = await searchedOnce();
  const { files } = await vault.context();
  const [name, ...others] = await files.listHidden('seen-rules');
  expect([others, vault.read(`.signoff/seen-rules/${name}`)]).toEqual([
    [],
    expect.stringMatching(/^Private[\d\s]+$/),
  ]);
  await search();
  expect(await files.listHidden('seen-rules')).toEqual([name]);
});
