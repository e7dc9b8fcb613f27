import { symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hookEventsOf } from '../../../pkg/cli/clients/hook-protocol';
import { clientKindNamed } from '../../../pkg/cli/clients/registry';
import { applySetup } from '../../../src/core/app/setup/operations';
import { signoffIn } from '../../support/signoff';
import { scratchFolder } from '../../support/vault';
import { MAP, TOKEN } from '../../support/writes';
import { hooked, NOTE, PASSED, patchOf } from './hooked';

const denied = (rule) => ({ code: 2, stdout: '', stderr: expect.stringContaining(rule) });
const writing = (hook) => (path, content, fields, options) =>
  hook.before('Write', { file_path: path, content }, fields, options);

describe('before a file tool', () => {
  it.each([
    ['claude', '^(Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|mcp__.+)$'],
    ['codex', '^(apply_patch|Bash|mcp__.+)$'],
    ['gemini', '^(write_file|replace|run_shell_command|mcp_.+)$'],
    ['hermes', 'write_file|patch|terminal|execute_code|mcp_.+'],
  ])('is registered for just the tools of %s that can change a file', (client, matcher) => {
    const { hooks } = clientKindNamed(client);
    const entries = hookEventsOf(hooks)
      .filter(({ moment }) => moment !== 'failed')
      .map((event) => hooks.entry(event, ['node'], { platform: 'linux' }));
    expect(entries.map((entry) => entry.matcher)).toEqual([undefined, matcher, matcher, undefined]);
  });

  it.each([
    ['claude', 'Edit', (file_path, edit) => ({ file_path, ...edit })],
    ['claude', 'MultiEdit', (file_path, edit) => ({ file_path, edits: [edit] })],
    ['gemini', 'replace', (file_path, edit) => ({ file_path, instruction: 'x', ...edit })],
    ['hermes', 'patch', (path, edit) => ({ path, ...edit })],
  ])('lets %s add lines with %s in an append route, but not change any', async (client, tool, inputOf) => {
    const { before, at } = hooked(client);
    const edit = (new_string) =>
      before(tool, inputOf(at('Append/Note.md'), { old_string: '- two', new_string }));
    expect(await edit('- two\n- three')).toMatchObject(PASSED);
    expect(await edit('- 2')).toMatchObject(
      denied('The route "append" only takes new notes, added lines and ticks.'),
    );
  });

  it.each([
    ['Free/Note.md', 'Rewritten', undefined],
    ['Create/New.md', 'New', undefined],
    ['Append/Note.md', `${NOTE}More\n`, undefined],
    ['Create/Note.md', `${NOTE}More\n`, 'only takes new notes.'],
    ['Propose/New.md', 'New', 'only with approval'],
    ['Unrouted.md', 'New', 'No route covers'],
    ['None/Note.md', 'x', 'off limits'],
    ['Free/drafts/a.md', 'x', 'excludes it'],
    ['Free/CLAUDE.md', 'x', 'take their rules'],
    ['Propose/CLAUDE.md', 'x', 'take their rules'],
    ['GEMINI.md', 'x', 'take their rules'],
    ['None/CLAUDE.md', 'x', 'off limits'],
    ['Free/a?.md', 'x', 'Windows or Android'],
    ['Free/New.md', '```dataviewjs\nx\n```\n', 'adds code'],
    ['Free/New.md', '---\na: [\n---\n', 'break the properties'],
    ['Signoff/logs/a.md', 'x', 'their own commands'],
    ['Signoff/proposals/a.md', 'x', 'their own commands'],
    ['Signoff/handoffs/done.json', '{}', undefined],
    ['Signoff/jobs/new.md', 'intent: x', undefined],
    ['Signoff/jobs/old.md', 'intent: x', 'their own commands'],
    ['.claude/skills/a/SKILL.md', 'x', undefined],
    ['.gitignore', 'x', undefined],
    ['.obsidian/snippets/wide.css', 'x', undefined],
    ['.obsidian/community-plugins.json', '[]', 'Dot folders'],
    ['.trash/Old.md', 'x', 'Dot folders'],
  ])('judges a write to %s (%j) by the rules of the write tool', async (path, content, rule) => {
    const hook = hooked('claude', { 'Signoff/jobs/old.md': 'Mine' });
    expect(await writing(hook)(hook.at(path), content)).toMatchObject(rule ? denied(rule) : PASSED);
  });

  it('goes by the ownership table', async () => {
    const table = '| Agent | Writes |\n|---|---|\n| claude | `append` |\n';
    const write = writing(hooked('claude', { 'AGENTS.md': table }));
    expect(await write('Free/New.md', 'x')).toMatchObject(denied('claude writes only in append'));
  });

  it('logs a denial, and repeats no secret', async () => {
    const hook = hooked('claude');
    const answer = await writing(hook)('Free/New.md', `Key: ${TOKEN}`);
    expect(answer).toMatchObject(denied('a GitHub token'));
    expect(await hook.log()).toMatchObject([{ agent: 'claude', action: 'refused' }]);
    expect(await writing(hook)(`Free/${TOKEN}.md`, 'x')).toMatchObject(denied('The name holds'));
    expect(JSON.stringify([answer, hook.vault.snapshot()])).not.toContain(TOKEN);
  });

  it('keeps the rule and the way forward within 400 characters', async () => {
    const { before, at } = hooked('hermes');
    const answer = await before('write_file', {
      path: at(`None/${'很长的名字/'.repeat(70)}a.md`),
      content: '',
    });
    expect(answer.stderr).toMatch(/off limits.*`write` tool.*`signoff write`/);
    expect(answer.stderr.length).toBeLessThanOrEqual(400);
  });

  it.each([
    ['Free/Note.md', '- 2', undefined],
    ['Free/a.json', '"b"', undefined],
    ['Free/Note.md', TOKEN, 'a GitHub token'],
    ['Free/Note.md', '<% run() %>', 'adds code'],
    ['Free/Note.md', 'signoff_status: done', 'copy the text exactly'],
    ['Free/Code.md', 'run()', 'copy the text exactly'],
    ['Append/Note.md', '-  two\n- three', 'copy the text exactly'],
  ])(
    'lets a tool guess at the place only where any would do: %s, %j',
    async (file_path, new_string, rule) => {
      const { before } = hooked('gemini', {
        'Free/a.json': '{}',
        'Free/Code.md': '```dataviewjs\n- two\n```\n',
      });
      expect(await before('replace', { file_path, old_string: '-  two', new_string })).toMatchObject(
        rule ? denied(rule) : PASSED,
      );
    },
  );

  it.each([
    ['他说“你好”\n', '他说"你好"'],
    ['It’s\r\n“so”\n', 'It\'s\n"so"'],
    ['a\r\nb\r\nc\nd\n', 'b\nc\nd'],
  ])('places an edit in %j as Claude Code does', async (note, old_string) => {
    const { before } = hooked('claude', { 'Free/Note.md': note, 'Append/Note.md': note });
    const edit = (file_path, new_string, replace_all) =>
      before('Edit', { file_path, old_string, new_string, replace_all });
    expect(await edit('Free/Note.md', 'x')).toMatchObject(PASSED);
    expect(await edit('Append/Note.md', `${old_string}\nMore`)).toMatchObject(PASSED);
    expect(await edit('Append/Note.md', 'x', true)).toMatchObject(
      denied('only takes new notes, added lines and ticks'),
    );
  });

  it.each(['.claude/CLAUDE.md', '.hermes.md', 'Free/.Hermes.md', '.cursorrules', '.claude/rules/a.md'])(
    'leaves %s to the person',
    async (path) => {
      const hook = hooked('claude');
      const answer = await writing(hook)(hook.at(path), 'x');
      expect(answer).toMatchObject(denied('only the person edits it'));
      expect(answer.stderr).not.toContain('signoff write');
      expect(await hook.log()).toMatchObject([{ action: 'refused' }]);
    },
  );

  it('judges every match of a replace-all', async () => {
    const { before } = hooked('claude', { 'Append/Note.md': '# A\nx\n# B\nx\n' });
    const input = { file_path: 'Append/Note.md', old_string: 'x', new_string: 'x\ny' };
    expect(await before('Edit', { ...input, replace_all: true })).toMatchObject(PASSED);
    expect(await before('Edit', input)).toMatchObject(denied('more than once'));
  });

  it('takes a change to a notebook for an edit', async () => {
    const { before } = hooked('claude', { 'Free/a.ipynb': '{}', 'Append/a.ipynb': '{}' });
    const edit = (notebook_path) => before('NotebookEdit', { notebook_path, new_source: 'x' });
    expect(await edit('Free/a.ipynb')).toMatchObject(PASSED);
    expect(await edit('Append/a.ipynb')).toMatchObject(denied('added lines'));
  });
});

describe.each([
  [
    'codex',
    'apply_patch',
    (command) => ({ command }),
    (from, to) => [`*** Update File: ${from}`, `*** Move to: ${to}`],
  ],
  [
    'hermes',
    'patch',
    (patch) => ({ mode: 'patch', patch }),
    (from, to) => [`*** Move File: ${from} -> ${to}`],
  ],
])('before a patch from %s', (client, tool, inputOf, moving) => {
  const patching = () => {
    const { before } = hooked(client);
    return (...lines) => before(tool, inputOf(patchOf(...lines)));
  };

  it('lets it pass only if every file may be written', async () => {
    const patch = patching();
    const fine = [
      '*** Add File: Create/New.md',
      '+New',
      '*** Update File: Append/Note.md',
      ' - two',
      '+- three',
    ];
    expect(await patch(...fine)).toMatchObject(PASSED);
    expect(await patch(...fine, '*** Update File: Create/Note.md', '-A')).toMatchObject(
      denied('Create/Note.md'),
    );
  });

  it('judges a hunk that does not fit by the lines that it adds', async () => {
    const patch = patching();
    expect(await patch('*** Update File: Free/Note.md', '-- tow', '+- 2')).toMatchObject(PASSED);
    expect(await patch('*** Update File: Free/Note.md', '-- tow', `+${TOKEN}`)).toMatchObject(
      denied('a GitHub token'),
    );
  });

  it('points to archiving for a delete or a move, but allows a rewrite', async () => {
    const patch = patching();
    expect(await patch('*** Delete File: Free/Note.md')).toMatchObject(denied('signoff archive'));
    expect(await patch(...moving('Free/Note.md', '../Out.md'))).toMatchObject(denied('signoff move'));
    expect(await patch('*** Delete File: Free/Note.md', '*** Add File: Free/Note.md', '+x')).toMatchObject(
      PASSED,
    );
  });

  it('judges a file that is moved in by its text', async () => {
    const source = join(scratchFolder(), 'keys.md');
    writeFileSync(source, TOKEN);
    expect(await patching()(...moving(source, 'Free/Keys.md'))).toMatchObject(denied('a GitHub token'));
  });
});

describe('the path of a write', () => {
  it('may be relative, or start at the home folder', async () => {
    const hook = hooked('claude');
    const { root } = hook.vault;
    const env = { HOME: dirname(root), USERPROFILE: dirname(root), XDG_STATE_HOME: hook.home };
    expect(await writing(hook)('../None/a.md', 'x', { cwd: hook.at('Free') })).toMatchObject(
      denied('off limits'),
    );
    expect(await writing(hook)(`~/${basename(root)}/None/a.md`, 'x', {}, { env })).toMatchObject(
      denied('off limits'),
    );
  });

  it('passes outside the vault, even while the route map is broken', async () => {
    const hook = hooked('claude', { 'routes.json': '{ "routes": ' });
    const files = hook.vault.snapshot();
    expect(await writing(hook)(`${hook.vault.root}-2/None/a.md`, TOKEN)).toMatchObject(PASSED);
    expect(await writing(hook)('None/a.md', 'x', { cwd: scratchFolder() })).toMatchObject(PASSED);
    expect(await writing(hook)('Free/a.md', 'x')).toMatchObject(denied('routes.json, line 1'));
    expect(hook.vault.snapshot()).toEqual(files);
  });

  it('must be absolute where Hermes may mean the vault', async () => {
    const { before, vault } = hooked('hermes');
    const write = (path, env) =>
      before('write_file', { path, content: 'x' }, { cwd: scratchFolder() }, { env });
    expect(await write('Free/New.md')).toMatchObject(denied('as an absolute path'));
    expect(await write('src/main.py')).toMatchObject(PASSED);
    expect(await write('../Free/New.md')).toMatchObject(PASSED);
    const { stderr } = await write('New.md', { TERMINAL_CWD: vault.root });
    expect(stderr).toMatch(/No route covers.*give its absolute path/);
  });

  it.skipIf(process.platform === 'win32')('is followed through symlinks', async () => {
    const hook = hooked('claude');
    const outside = scratchFolder();
    const link = (target, path) => (symlinkSync(target, path), path);
    const write = (path, options) => writing(hook)(path, 'x', {}, options);
    const root = link(hook.vault.root, join(outside, 'vault'));
    for (const path of [
      join(root, 'None/Note.md'),
      link(hook.at('None/Note.md'), join(outside, 'in.md')),
      link(hook.at('None/Not yet.md'), join(outside, 'dangling.md')),
      link(hook.at('None/Not yet.md'), hook.at('Free/Dangling.md')),
      link(hook.at('Free/Note.md'), hook.at('None/Alias.md')),
      join(link(hook.at('None'), hook.at('.skills')), 'Note.md'),
    ])
      expect(await write(path), path).toMatchObject(denied('off limits'));
    expect(await write(hook.at('None/Note.md'), { root })).toMatchObject(denied('off limits'));
    expect(await write(join(root, 'Free/Note.md'), { root })).toMatchObject(PASSED);
    link(outside, hook.at('Free/Out'));
    expect(await write(hook.at('Free/Out/a.md'))).toMatchObject(denied('outside the vault'));
    expect(await write(join(outside, 'a.md'))).toMatchObject(PASSED);
  });
});

describe('a route map that AGENTS.md does not name', () => {
  it('is read anew for each call, and found again when it moves', async () => {
    const hook = hooked('claude');
    const write = () => writing(hook)('Free/New.md', 'x');
    expect(await write()).toMatchObject(PASSED);
    hook.vault.write('routes.json', { routes: { free: { path: 'Free', write: 'none' } } });
    expect(await write()).toMatchObject(denied('off limits'));
    hook.vault.remove('routes.json');
    hook.vault.write('System/routes.json', MAP);
    expect(await write()).toMatchObject(PASSED);
  });
});

describe('a fault of the hook', () => {
  const input = {
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: 'None/a.md', content: '' },
  };

  it.each([
    ['hook claude', 'not JSON', 'must be a JSON object'],
    ['hook claude', 'null', 'must be a JSON object'],
    ['hook claude', { hook_event_name: 'Other' }, '"Other" is not an event'],
    ['hook claude', { ...input, tool_input: null }, 'no "file_path"'],
    ['hook claude --vault gone', input, 'is not a folder'],
    ['hook claude --agent person', input, 'agent'],
    ['hook claude --vualt x', input, 'Cannot use "--vualt"'],
    ['hook claude-desktop', input, 'no hook for "claude-desktop"'],
    ['hook', input, 'Name a client'],
  ])('is said, and blocks nothing: %s with %j', async (args, input, cause) => {
    const answer = await signoffIn(hooked('claude').vault.root)(args, { input });
    expect(answer).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  it('is not that no vault is named, or that the tool is another', async () => {
    const signoff = signoffIn(hooked('claude').vault.root);
    expect(await signoff('hook claude', { input })).toMatchObject(denied('off limits'));
    expect(await signoff('hook claude --vault=.', { input: { ...input, tool_name: 'Bash' } })).toMatchObject(
      PASSED,
    );
  });
});

it('protects the records of a home that is not where the map says', async () => {
  const { vault, before, at } = hooked('claude');
  const write = () => before('Write', { file_path: at('Free/Moved/proposals/a.md'), content: 'a' });
  vault.write('AGENTS.md', '---\nroute_map: routes.json\n---\n');
  expect(await write()).toMatchObject(PASSED);

  await vault.person(applySetup);
  for (const path of vault.paths('Signoff'))
    vault.write(path.replace('Signoff', 'Free/Moved'), vault.read(path));
  vault.remove('Signoff');
  expect(await write()).toMatchObject(denied('own commands'));
});
