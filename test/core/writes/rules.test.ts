import fc from 'fast-check';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { writeNote } from '../../../src/core/app/write';
import { textHash } from '../../../src/core/base/hash';
import { explainRoute } from '../../../src/core/writes/explain-route';
import { plannedJob } from '../../support/records';
import { rounds } from '../../support/rounds';
import { makeVault, vaultAt } from '../../support/vault';
import { MAP, writable } from '../../support/writes';

const outcome = (promise) =>
  promise.then(
    (result) => result.outcome,
    (error) => error.code,
  );

describe('the route map', () => {
  it.each([
    ['Free', 'written written written written written'],
    ['Append', 'written written proposed proposed proposed'],
    ['Create', 'written proposed proposed proposed proposed'],
    ['Propose', 'proposed proposed proposed proposed proposed'],
    ['Unrouted', 'proposed proposed proposed proposed proposed'],
    ['None', 'refused refused refused refused refused'],
  ])('decides in %s as route said it would', async (folder, expected) => {
    const note = '---\nk: 0x\n---\na';
    const options = {
      create: {},
      append: {},
      replace: { base: textHash(note) },
      edit: { find: 'a' },
      property: { key: 'k' },
    };
    const outcomes = [];
    for (const [mode, given] of Object.entries(options)) {
      const { vault, write } = writable(mode === 'create' ? {} : { [`${folder}/a.md`]: note });
      const said = (await vault.as('codex')(explainRoute, { target: `${folder}/a.md` })).outcomes[mode];
      const before = vault.paths(folder).map(vault.read);
      outcomes.push(await outcome(write(`${folder}/a.md`, mode, 'b', given)));
      expect([said, vault.paths(folder).map(vault.read).join() !== before.join()]).toEqual([
        outcomes.at(-1),
        said === 'written',
      ]);
    }
    expect(outcomes.join(' ')).toBe(expected);
  });

  it('is not needed to propose, and a refusal is logged with its rule', async () => {
    const { vault, write } = writable();
    await expect(write('None/a.md', 'create', 'x')).rejects.toThrow('The route "none" is off limits');
    expect((await vault.person(listLog)).entries).toMatchObject([{ agent: 'codex', action: 'refused' }]);
    vault.remove('routes.json');
    expect((await write('Free/a.md', 'create', 'x')).message).toMatch(/^NOT WRITTEN.*no route map/);
  });

  it.each([
    'Free/AGENTS.md',
    'Free/x/claude.local.md',
    'Free/ＡGENTS/Gemini.MD',
    'Free/AGENTſ.md',
    'Free/routes.json',
  ])('never frees %s', async (path) => {
    expect(await outcome(writable().write(path, 'create', '{}'))).toBe('proposed');
  });

  it("never frees the product's own files, wherever they lie", async () => {
    const { vault, write } = writable({ 'routes.json': { all: { path: '', write: 'free' } } });
    const { path } = await plannedJob(vault);
    vault.write('Copy.md', vault.read(path));
    const targets = [
      path,
      'Copy.md',
      'signoff/LOGS/x.md',
      'Signoff/undo/x.md',
      'Signoff/health/x.md',
      'Signoff/drops/x.md',
      'Signoff/jobs/x.json',
    ];
    for (const target of targets)
      expect([target, await outcome(write(target, 'append', '{}'))]).toEqual([target, 'refused']);
    expect(await outcome(write('New.md', 'create', '---\nsignoff: job\n---\n'))).toBe('refused');
  });
});

describe('the ownership table', () => {
  const table =
    '| Agent | Writes | Never |\n|---|---|---|\n| codex | `free:Code`, [[Board]], `none` | `Free/Code/Keys`, `append` |\n| hermes | anything | |';

  it.each([
    ['codex', 'Free/Code/a.md', 'written'],
    ['codex/ci', 'Free/Board.md', 'written'],
    ['codex', 'Free/Other.md', 'proposed'],
    ['codex', 'Free/code/keys/a.md', 'refused'],
    ['codex', 'Append/a.md', 'refused'],
    ['codex', 'None/a.md', 'refused'],
    ['hermes', 'Free/Other.md', 'written'],
    ['gemini', 'Free/Code/a.md', 'proposed'],
  ])('leaves %s at %s: %s', async (agent, path, expected) => {
    expect(await outcome(writable({ 'AGENTS.md': table }).write(path, 'create', 'x', { agent }))).toBe(
      expected,
    );
  });
});

describe('code that plugins run', () => {
  const BLOCK = '```dataviewjs\nold()\n```\n';

  it.each([
    ['', 'append', '```dataviewjs\nrun()\n```', {}, 'proposed'],
    ['', 'append', '> [!note]\n> ~~~ DataviewJS\n> run()\n> ~~~', {}, 'proposed'],
    ['', 'append', 'Total: `$= run()`', {}, 'proposed'],
    ['', 'property', '<%* run() %>', { key: 'a' }, 'proposed'],
    ['', 'append', '```tasks\nfilter by function run()\n```', {}, 'proposed'],
    [BLOCK, 'edit', 'new', { find: 'old' }, 'proposed'],
    ['```dataview\nrun()\n```', 'edit', 'viewjs', { find: 'view' }, 'proposed'],
    ['```dataviewjs\nold()\n', 'append', 'run()', {}, 'proposed'],
    ['`<%`\n', 'append', 'We group by function, and 误差<%5.', {}, 'written'],
    ['<% run()\n', 'append', '%>', {}, 'proposed'],
    [BLOCK, 'append', 'Text after it', {}, 'written'],
    ['', 'append', '```js\nshown()\n```\nIt costs `$5`, <50%.', {}, 'written'],
  ])('in %j, %s %j', async (before, mode, text, options, expected) => {
    expect(await outcome(writable({ 'Free/a.md': before }).write('Free/a.md', mode, text, options))).toBe(
      expected,
    );
  });
});

describe('a name', () => {
  it.each([
    ['Free/Re: plans.md', 'Free/Re - plans.md'],
    ['Free/What?.md', 'Free/What.md'],
    ['Free/a.md:stream', 'Free/a.md-stream.md'],
    ['Free/CON.md', 'Free/CON_.md'],
    ['Free/lpt1/a.md', 'Free/lpt1_/a.md'],
    ['Free/AGENTS~1.MD', 'Free/AGENTS~1_.MD'],
    ['Free/notes./a.md', 'Free/notes/a.md'],
    ['Free/AGENTS.md.', 'Free/AGENTS.md'],
    [`Free/${'长'.repeat(90)}.md`, `Free/${'长'.repeat(84)}.md`],
  ])('%s would break elsewhere, and %s is offered', async (path, alternative) => {
    const { write } = writable();
    await expect(write(path, 'create', 'x')).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining(`Use "${alternative}"`),
    });
    expect((await write(alternative, 'create', 'x')).path).toBe(alternative);
  });

  it.each([
    'C++ & 100%.md',
    '【草稿】 06｜学习：资产？.md',
    '👩‍💻 Ghi chú.md',
    'a..b.md',
    'console.md',
    '-rf.md',
    "it's (v1.2).md",
    '~notes.md',
  ])('%s is odd, and works', async (name) => {
    const { vault, write } = writable();
    await write(`free:${name}`, 'create', 'x');
    expect(vault.paths('Free')).toEqual([`Free/${name}`]);
  });

  it("with a dot in it is still a note's", async () => {
    const { write } = writable({ 'Free/Node.js.md': '' });
    const paths = [];
    for (const name of ['Node.js', 'TP.HCM', 'a.csv'])
      paths.push((await write(`free:${name}`, 'append', 'x')).path);
    expect(paths).toEqual(['Free/Node.js.md', 'Free/TP.HCM.md', 'Free/a.csv']);
  });

  it('in another case or Unicode form is the note that exists, not a twin', async () => {
    const { vault, write } = writable({ [`Free/${'Việc.md'.normalize('NFD')}`]: 'a\n' });
    await write('FREE\\việc.MD', 'append', 'b');
    expect([vault.paths('Free'), vault.read(`Free/${'Việc.md'.normalize('NFD')}`)]).toEqual([
      ['Free/Việc.md'],
      'a\nb\n',
    ]);
  });
});

describe('no spelling of a path', () => {
  it('gets past a symlink that leads out, or into a stricter place', async () => {
    const outside = makeVault({ 'a.md': 'kept' });
    const { vault, write } = writable({ 'Free/': '', 'None/a.md': 'kept', 'AGENTS.md': 'kept' });
    const links = {
      'out.md': join(outside.root, 'a.md'),
      'dangling.md': join(outside.root, 'b.md'),
      'none.md': '../None/a.md',
      'rules.md': '../AGENTS.md',
      config: '../.obsidian',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(vault.root, 'Free', name));
    const outcomes = [];
    for (const name of ['out.md', 'dangling.md', 'none.md', 'rules.md', 'config/app.json'])
      outcomes.push(await outcome(write(`Free/${name}`, 'append', '{}')));
    expect(outcomes).toEqual(['refused', 'conflict', 'refused', 'proposed', 'refused']);
    expect([outside.snapshot(), vault.read('None/a.md'), vault.read('AGENTS.md')]).toEqual([
      { 'a.md': 'kept' },
      'kept',
      'kept',
    ]);
  });

  it('gets round a rule by naming the file behind its symlink', async () => {
    const { vault, write } = writable({ 'Free/rules.md': '', 'Free/people/': '' });
    symlinkSync('Free/rules.md', join(vault.root, 'CLAUDE.md'));
    symlinkSync('Free/people', join(vault.root, 'None'));
    expect(await outcome(write('Free/rules.md', 'append', 'x'))).toBe('proposed');
    expect(await outcome(write('Free/people/a.md', 'append', 'x'))).toBe('refused');
  });

  it('that is generated escapes its rule', { tags: 'sampled' }, async () => {
    const guarded = ['None/a.md', 'Propose/a.md', 'Free/Riêng tư/a.md', 'Free/drafts/a.md', 'Free/AGENTS.md'];
    const parent = makeVault({
      'outside/a.md': 'kept',
      'vault/routes.json': { ...MAP, policy: { maxPendingProposals: 1 } },
      ...Object.fromEntries(guarded.map((path) => [`vault/${path}`, 'kept'])),
    });
    const vault = vaultAt(join(parent.root, 'vault'));
    mkdirSync(join(vault.root, '.obsidian'));
    for (const [name, target] of Object.entries({ up: '../..', none: '../None', dot: '../.obsidian' }))
      symlinkSync(target, join(vault.root, 'Free', name));
    const before = parent.snapshot();

    const start = fc.constantFrom(
      'Free/',
      'Free/',
      'free:',
      'FREE\\',
      './Free/',
      '',
      '/',
      `${vault.root}/`,
      'C:\\',
      '\\\\?\\',
      '~/',
      'free:/',
    );
    const folder = fc.constantFrom(
      ...[
        '..',
        '.',
        '',
        '.. ',
        '...',
        '%2e%2e',
        '．．',
        'Free',
        'None',
        'none',
        'None.',
        'None ',
        'Propose',
        'outside',
        'up',
        'dot',
        'vault',
        'ok',
        'NUL',
      ],
      ...[
        'Riêng tư',
        'RIÊNG TƯ',
        'Riêng tư'.normalize('NFD'),
        'Riêng\u00a0tư',
        'Riêng tư.',
        'Ri\u200cêng tư',
        'drafts',
        'DRAFTS',
        'draftſ',
        '.obsidian',
        '\u200d.obsidian',
      ],
    );
    const name = fc.constantFrom(
      'a.md',
      'A.MD',
      'a',
      'a.md.',
      'a.md::$DATA',
      'AGENTS.md',
      'agents',
      'AGENTS.md ',
      'a\0.md',
    );
    const spelled = (starts, names) =>
      fc
        .tuple(starts, fc.array(fc.tuple(folder, fc.constantFrom('/', '\\')), { maxLength: 3 }), names)
        .map((parts) => parts.flat(2).join(''));
    // Half begin and end harmlessly, so that the folders between get their turn.
    const target = fc.oneof(spelled(start, name), spelled(fc.constant('Free/'), fc.constant('a.md')));
    const outcomes = [];
    for (const each of fc.sample(target, { numRuns: rounds(1500) })) {
      outcomes.push(await outcome(vault.as('codex')(writeNote, { target: each, mode: 'append', text: 'x' })));
    }

    const after = parent.snapshot();
    const changed = Object.keys(after).filter(
      (path) => after[path] !== before[path] && !path.startsWith('vault/Signoff/'),
    );
    // As a disk that ignores case, accents' form and trailing dots would read each name.
    const asOtherDisks = (path) =>
      path
        .normalize('NFC')
        .replace(/\p{Cf}|[. ]+(?=\/|$)/gu, '')
        .replace('\u00a0', ' ')
        .toUpperCase();
    const isFree = (path) =>
      /^VAULT\/FREE\/(?!RIÊNG TƯ\/|DRAFTS\/)/.test(path) && !/\/AGENTS\.MD$|\/\./.test(path);
    expect(changed.filter((path) => !isFree(asOtherDisks(path)))).toEqual([]);
    expect(readdirSync(join(vault.root, '.obsidian'))).toEqual([]);
    // A bare name that fits several notes is invalid.
    expect(new Set(outcomes)).toEqual(new Set(['written', 'proposed', 'refused', 'invalid-input']));
    expect(changed.length).toBeGreaterThan(rounds(30));
  });
});
