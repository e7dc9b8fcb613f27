import { describe, expect, it } from 'vitest';
import { listLog } from '../../src/core/app/list-log';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { CLOSED_FOLDERS, TOKEN, writable } from '../support/writes';

function setUp(files) {
  const { vault } = writable(files);
  return { vault, signoff: signoffIn(vault.root) };
}

describe('signoff move', () => {
  it.each([
    [
      'free:a free:b',
      0,
      /^Moved: Free\/a.md to Free\/b.md, and updated the links in 1 note\nHash: \w+\nUndo: signoff undo \w{8}/,
    ],
    ['free:a propose:', 5, /^NOT WRITTEN[^]*signoff proposal show/],
    ['free:a none:', 3, /off limits/],
    ['free:a free:L', 4, /already exists/],
    ['free:a free:a#b', 2, /No wikilink/],
    ['free:a', 2, /'to'/],
  ])('%s exits with %d', async (args, code, said) => {
    const { signoff } = setUp({ 'Free/a.md': 'a\n', 'Free/L.md': '[[a]]' });
    const result = await signoff(`move ${args} --agent codex`);
    expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringMatching(said)]);
  });
});

describe('signoff write', () => {
  it.each([
    ['Free/a.md --mode append --text b', 0, /^Written: Free\/a.md\n[^]*signoff undo \w{8}/],
    [
      'Propose/a.md --mode append --text b',
      5,
      /^NOT WRITTEN[^]*obsidian:\/\/open\?vault=[^]*signoff proposal show/,
    ],
    ['None/a.md --mode append --text b', 3, /off limits/],
    ['Free/a.md --mode replace --text b --base 0123456789abcdef', 4, /Read it again/],
    ['Free/a.md --mode append', 2, /--text or --file/],
    ['Free/a.md --text b', 2, /--mode/],
    ['Free --mode append --text b', 2, /is a folder/],
    [`Free/a.md --mode ${TOKEN} --text b`, 2, /redacted github-token/],
  ])('%s exits with %d', async (args, code, said) => {
    const result = await setUp({ 'Free/a.md': 'a\n' }).signoff(`write ${args} --agent codex`);
    expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringMatching(said)]);
  });

  it('takes text that looks like an option, and files as people save them', async () => {
    const { vault, signoff } = setUp({
      'wide.txt': Buffer.from('\ufeff中\n', 'utf16le'),
      'gbk.txt': Buffer.from([0xd6, 0xd0]),
      'Free/a.md': '',
    });
    const append = (...args) =>
      signoff(['write', 'free:a', '--mode', 'append', ...args], { input: '\ufeffin\n' });
    for (const args of [
      ['--text', '- [ ] a'],
      ['--text', '---'],
      ['--file', 'wide.txt'],
      ['--file', '-'],
    ])
      await append(...args);
    expect((await append('--file', 'gbk.txt')).stderr).toContain('not UTF-8');
    expect(vault.read('Free/a.md')).toBe('- [ ] a\n\n---\n中\nin\n');
  });

  it('is approved and undone by the person at a terminal, who is shown the diff', async () => {
    const { vault, signoff } = setUp({ 'Propose/a.md': 'a\n' });
    const { id } = (await signoff('write Propose/a.md --mode edit --find a --text b --agent codex --json'))
      .json;
    const yes = { input: 'y\n', terminal: true };
    expect((await signoff(`approve ${id}`, yes)).stderr).toContain('- a\n+ b\n');
    expect((await signoff('proposal list --json')).json.proposals).toMatchObject([
      { id, status: 'applied', target: 'Propose/a.md' },
    ]);
    expect([
      (await signoff(`undo ${id} --agent codex`)).code,
      (await signoff(`undo ${id}`, { terminal: true })).code,
    ]).toEqual([3, 1]);
    expect((await signoff(`undo ${id}`, yes)).stderr).toContain('- b\n+ a\n');
    expect(vault.read('Propose/a.md')).toBe('a\n');
  });
});

describe('signoff review', () => {
  it('walks the queue for the person alone, and goes on past one that no longer fits', async () => {
    const { vault, signoff } = setUp({ ...CLOSED_FOLDERS, 'Propose/a.md': 'a\n' });
    for (const text of ['b', 'c', 'd', 'e'])
      await signoff(`write Propose/a.md --mode edit --find a --text ${text}`);
    expect((await signoff('review', { input: '1\n' })).code).toBe(3);
    await signoff('review', { input: '\n1\n1\nToo late\nq\n', terminal: true });
    const { proposals } = (await signoff('proposal list --json')).json;
    expect(proposals.map(({ status, comment }) => comment ?? status)).toEqual([
      'outdated',
      'applied',
      'Too late',
      'outdated',
    ]);
    expect(vault.read('Propose/a.md')).toBe('c\n');
  });
});

describe('processes that append to one note at once', () => {
  it('lose and double none of their lines', { tags: 'soak' }, async () => {
    // One run of the command for each line. All 500 take a minute or two, which is CI's to spend.
    const [writers, each] = process.env.CI ? [20, 25] : [20, 2];
    const { vault } = setUp({ 'Append/a.md': '' });
    const signoff = builtSignoffIn(vault.root);
    const linesOf = (writer) => Array.from({ length: each }, (_, line) => `${writer}-${line}`);
    const all = Array.from({ length: writers }, (_, writer) => linesOf(writer));
    const codes = new Set();
    await Promise.all(
      all.map(async (lines) => {
        for (const line of lines)
          codes.add((await signoff(`write Append/a.md --mode append --text ${line} --agent codex`)).code);
      }),
    );
    expect([codes, vault.read('Append/a.md').trim().split('\n').sort()]).toEqual([
      new Set([0]),
      all.flat().sort(),
    ]);
    expect((await vault.person(listLog, { limit: 1000 })).entries).toHaveLength(writers * each);
  });
});
