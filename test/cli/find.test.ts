import { expect, it } from 'vitest';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

const NOTE = `\ufeff# Moss\r\n\r\n\tgreen  \r\n\x1b[2J${'long '.repeat(40_000)}`;

const signoff = (...call) =>
  signoffIn(
    makeVault({
      '.obsidian/': '',
      'routes.json': { archive: 'Old' },
      'Plants/Moss.md': NOTE,
      'Plants/Fern.md': 'One\nGreen moss',
      'Old/Moss list.md': 'green moss',
    }).root,
  )(...call);

it('prints results with their lines, and says what else there is', async () => {
  expect((await signoff('search green moss --limit 1')).stdout).toMatch(
    /^Plants\/\w+\.md:\d\n {2}.+\n1 more: go on with --offset 1\.\n--all finds 1 more note, /,
  );
  expect((await signoff('search fern --json')).json.results).toEqual([
    { path: 'Plants/Fern.md', line: 1, snippet: 'One' },
  ]);
  expect(await signoff('search lichen')).toMatchObject({ code: 0, stdout: 'No notes found.\n' });
});

it('gives a pipe the whole note unharmed, and the hash beside it', async () => {
  const [{ stdout, stderr }, { json }] = await Promise.all([
    signoff('read moss'),
    signoff('read moss --json'),
  ]);
  expect([stdout === NOTE, json.text === NOTE]).toEqual([true, true]);
  expect(stderr).toBe(`Plants/Moss.md, lines 1 to 4 of 4, hash ${json.hash}.\n`);
});

it('gives a terminal no control characters', async () => {
  const { stdout, stderr } = await signoff('read moss --from 3 --max-chars 30', { terminal: true });
  expect(stdout).toBe('    green\n [2Jlong long long l\n');
  expect(stderr).toContain('Go on with --offset 30.');
});

it('lists a folder', async () => {
  expect((await signoff('ls')).stdout).toBe('Old/     1 file\nPlants/  2 files\nroutes.json\n');
});

it.each([
  ['read lichen', 2, 'No note is called "lichen"'],
  ['read .obsidian/app.json', 3, 'out of reach'],
  ['read moss --from x', 2, '"from" must be a number'],
])('ends `%s` with %i', async (args, code, message) => {
  expect(await signoff(args)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
});

it('walks the timeline without a query', async () => {
  const run = signoffIn(
    makeVault({ '.obsidian/': '', '2026-03-01.md': 'A', 'Call 2026-03-02.md': 'B' }).root,
  );
  expect((await run('search --since 2026-03-02')).stdout).toBe('2026-03-02 Call 2026-03-02.md:1\n  B\n');
});
