import { describe, expect, it } from 'vitest';
import { textHash } from '../../../src/core/base/hash';
import { findArtifact } from '../../../src/core/markdown/artifacts/find-artifact';
import { hooked } from '../../cli/hooks/hooked';
import { writable } from '../../support/writes';

const NOTE = '---\ntags: [garden]\n---\n# Beds\n\n- beans\n- kale\n- leeks\n\n## Later\n\nDig.\n';
const kindOf = (before, after, path = 'Beds.md') => findArtifact(path, before, after)?.kind;
const numbered = (prefix) =>
  NOTE.split('\n')
    .map((line, at) => prefix(String(at + 1)) + line)
    .join('\n');
const shortened = (placeholder) => NOTE.replace('- kale\n- leeks', placeholder);

describe('line numbers', () => {
  it.each([
    ['Claude Code', (number) => `${number.padStart(6)}→`],
    ['Hermes', (number) => `${number.padStart(6)}|`],
    ['cat -n', (number) => `${number.padStart(6)}\t`],
    ['grep -n', (number) => `${number}:`],
    ['a reader that pads with zeros', (number) => `${number.padStart(5, '0')}| `],
    ['a reader that does not pad', (number) => `${number}\t`],
    ['a reader that writes L', (number) => `L${number}: `],
  ])('finds those of %s, in the note and in a copy', (_, prefix) => {
    expect(findArtifact('Beds.md', NOTE, numbered(prefix))).toEqual({ kind: 'line-numbers', line: 1 });
    expect(kindOf(null, numbered(prefix))).toBe('line-numbers');
  });

  it('finds a single one', () => {
    expect(findArtifact('Beds.md', NOTE, NOTE.replace('- kale', '7:- kale'))).toEqual({
      kind: 'line-numbers',
      line: 7,
    });
  });

  it.each([
    '1. a\n2. b\n3. c',
    '1: a\n2: b\n3: c',
    '9:00 wake\n10:00 work\n11:00 tea',
    '2024: a\n2025: b\n2026: c',
    'n | a | b\n--|--|--\n1 | - x | y\n2 | - | y\n3 | # | y',
    '```\n     1|---\n     2|a: b\n     3|---\n```',
    '- Output:\n    ```\n     1\ta\n     2\tb\n     3\tc\n    ```',
    'Found by grep:\n7:- kale',
  ])('passes %j', (text) => expect(kindOf(NOTE, NOTE + text)).toBeUndefined());

  it('passes a data file that gains a column, and a note that had the numbers', () => {
    expect(kindOf('a\nb\n', '1\ta\n2\tb\n', 'rows.tsv')).toBeUndefined();
    const old = numbered((number) => `${number}|`);
    expect(kindOf(old, `${old}\nMore.`)).toBeUndefined();
  });
});

describe('omissions', () => {
  it.each([
    'rest unchanged',
    '(The rest of the note remains the same.)',
    '<!-- ... existing content ... -->',
    '[... 40 more lines omitted for brevity ...]',
    '- … other items unchanged',
    '*[Previous entries preserved]*',
    '- kale (rest unchanged)',
    '（其余内容保持不变）',
    '……以下省略……',
    '其餘不變',
    '(Phần còn lại giữ nguyên)',
    '[giữ nguyên nội dung cũ]'.normalize('NFD'),
  ])('finds %j in the place of lines', (placeholder) => {
    expect(findArtifact('Beds.md', NOTE, shortened(placeholder))).toEqual({ kind: 'omission', line: 7 });
  });

  it.each([
    '[Cut here. Read this note from line 9 for the rest.]',
    '[Left out (2): Now.md, Routes]',
    '... rest unchanged ...',
  ])('finds %j even in a new note', (notice) =>
    expect(kindOf(null, `# Copy\n\n${notice}\n`)).toBe('omission'),
  );

  it.each([
    'Agents like to write "rest unchanged".',
    '"rest unchanged"',
    '> (rest unchanged)',
    '`[Cut here. Read on.]`',
    'Status: unchanged',
    '| Port | unchanged |',
    '## Other notes',
    'The price remains the same all year.',
    '```js\nrun();\n// ... existing code ...\n```',
    '价格不变，但配送更快。',
  ])('passes %j in the place of lines', (text) => expect(kindOf(NOTE, shortened(text))).toBeUndefined());

  it('passes the words where nothing is lost', () => {
    expect(kindOf(NOTE, `${NOTE}\n其余不变。\n`)).toBeUndefined();
    expect(kindOf(NOTE, `${NOTE.replace('- beans\n- kale\n', '')}\n(rest unchanged)\n`)).toBeUndefined();
  });
});

describe('the write check', () => {
  const damaged = [
    [numbered((number) => `${number.padStart(6)}|`), 'line number'],
    [shortened('(rest unchanged)'), 'left out'],
  ];

  it.each(damaged)('refuses a write or a proposal, %#', async (text, cause) => {
    const { vault, write } = writable({ 'Free/a.md': NOTE, 'Propose/a.md': NOTE });
    for (const path of ['Free/a.md', 'Propose/a.md']) {
      await expect(write(path, 'replace', text, { base: textHash(NOTE) })).rejects.toThrow(cause);
      expect(vault.read(path)).toBe(NOTE);
    }
  });

  it.each(damaged)("denies an agent's own tool, %#", async (content, cause) => {
    const { before, at } = hooked('claude', { 'Free/a.md': NOTE });
    const answer = await before('Write', { file_path: at('Free/a.md'), content });
    expect(answer).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });

  it('denies an edit that its tool would match loosely', async () => {
    const { before, at } = hooked('claude', { 'Free/a.md': NOTE });
    const edit = {
      file_path: at('Free/a.md'),
      old_string: '-  kale\n-  leeks',
      new_string: '(rest unchanged)',
    };
    expect(await before('Edit', edit)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('left out'),
    });
  });
});
