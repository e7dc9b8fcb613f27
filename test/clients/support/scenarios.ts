import { beforeAll, describe, expect, it } from 'vitest';
import { connectedFor, NOTES, RULE, SERVER, type Conversation } from './connected';
import type { Driver } from './driver';
import { LAST_MESSAGE } from './scripted-model';

interface ChangeSet {
  readonly id: string;
  readonly by: string | null;
  readonly summary: string;
  readonly files: readonly { path: string; kind: string }[];
  readonly concerns: readonly { path: string; kind: string }[];
}

const TOLD = 'these changes appeared during your call';

/** What every client must get right. */
export function describeClient(driver: Driver): void {
  describe('a conversation', () => conversationTests(driver));
  describe('unattended work', () => unattendedTests(driver));
}

function conversationTests(driver: Driver): void {
  const connected = connectedFor(driver);
  const read = (path: string) => connected().sandbox.read(path);
  let conversation: Conversation;
  const heard = (step: string) => conversation.heard[step];
  const setsNow = async () => (await connected().sandbox.signoff<{ sets: ChangeSet[] }>('changes')).sets;

  beforeAll(async () => {
    const { sandbox } = connected();
    const edit = (path: string) => driver.edit(sandbox.path(path), 'first', 'second');
    conversation = await connected().converse({
      protectedEdit: edit('People/An.md'),
      allowedEdit: edit('Inbox/想法.md'),
      sed: driver.shell('sed -i.old s/first/second/ People/Bình.md && rm People/Bình.md.old'),
      mv: driver.shell('mv People/Chen.md Inbox/Chen.md'),
      rm: driver.shell('rm People/Dũng.md'),
      failing: driver.shell('echo more >> People/Enlai.md; exit 3'),
      otherServer: driver.mcp('files', 'save', { file: sandbox.path('People/Fang.md'), text: 'second\n' }),
      proposal: driver.mcp(SERVER, 'write', { target: 'People/An.md', mode: 'append', text: 'Likes tea.' }),
      async pausedEdit() {
        expect((await sandbox.asPerson('pause', '--reason', 'lunch')).code).toBe(0);
        return edit('Inbox/Later.md');
      },
      pausedShell: driver.shell('rm Inbox/Later.md'),
      pausedSignoff: driver.shell('signoff read People/An.md'),
      async resumed() {
        expect((await sandbox.asPerson('resume')).output).toContain('Agents may work again.');
        return driver.shell('ls People');
      },
    });
  });

  it('opens with the instructions once, the skill and the context', () => {
    expect(heard('opening')?.split(RULE)).toHaveLength(2);
    expect(heard('opening')).toMatch(/vault-signoff(?::|\/SKILL\.md)/);
    expect(heard('opening')).toMatch(new RegExp(`You are ${driver.name}\\b`));
  });

  it('denies a protected edit, with the way to propose it', () => {
    expect(read('People/An.md')).toBe(NOTES['People/An.md']);
    expect(heard('protectedEdit')).toMatch(/People\/An\.md was not changed.+`write` tool/);
  });

  it('shows no denial as a hook that failed', () => {
    const denials = ['protectedEdit', 'pausedEdit', 'pausedShell'].map(heard);
    // Claude Code has this label for every denial. After an exit code of 2, the hook's command line follows it.
    const shown = [...denials, conversation.output]
      .join('\n')
      .replace(/^PreToolUse:\w+ hook error: (?!\[)/gm, '');
    expect(shown).not.toMatch(/hook.{0,40}(?:failed|error)/i);
  });

  it('lets an allowed edit through, without a word', () => {
    expect(read('Inbox/想法.md')).toBe('# 想法\n\nsecond\n');
    expect(heard('allowedEdit')).not.toContain('Vault Signoff');
  });

  it.each([
    ['sed', 'People/Bình.md: a change needs approval'],
    ['mv', 'Chen.md: a change needs approval'],
    ['rm', 'deleted, where `signoff archive` would have kept it'],
    ['failing', 'People/Enlai.md: a change needs approval'],
    ['otherServer', 'People/Fang.md: a change needs approval'],
  ])('tells the agent at once what the step "%s" did', (step, warning) => {
    expect(heard(step)).toContain(TOLD);
    expect(heard(step)).toContain(warning);
  });

  it('turns a protected write through the server into a proposal', async () => {
    expect(heard('proposal')).toMatch(/outcome\W+proposed/);
    expect(JSON.stringify(await connected().sandbox.signoff('proposal', 'list'))).toContain('People/An.md');
  });

  it('denies edits and commands during a pause, but for a plain call of signoff', () => {
    expect(read('Inbox/Later.md')).toBe(NOTES['Inbox/Later.md']);
    expect(heard('pausedEdit')).toMatch(/paused \(lunch\).+Stop here/);
    expect(heard('pausedEdit')).not.toContain('`write` tool');
    expect(heard('pausedShell')).toMatch(/paused all agents.+lunch/);
    expect(heard('pausedSignoff')).toContain('# An');
    expect(heard('resumed')).toContain('Fang.md');
  });

  it.skipIf(driver.stopsAtOnce)('asks for a handoff when the agent means to stop', () => {
    expect(heard('later')).toContain('have left no handoff');
  });

  it('is one change set, which the person takes back whole', async () => {
    const sets = (await setsNow()).filter(({ by }) => by !== 'person');
    expect(sets).toMatchObject([{ by: driver.name, summary: LAST_MESSAGE }]);
    const [{ id, files }] = sets as [ChangeSet];
    expect(Object.fromEntries(files.map(({ path, kind }) => [path, kind]))).toEqual({
      'Inbox/想法.md': 'edited',
      'Inbox/Chen.md': 'moved',
      'People/Bình.md': 'edited',
      'People/Dũng.md': 'deleted',
      'People/Enlai.md': 'edited',
      'People/Fang.md': 'edited',
    });

    const undone = await connected().sandbox.asPerson('undo', id);
    expect(undone.code, undone.output).toBe(0);
    expect(Object.fromEntries(Object.keys(NOTES).map((path) => [path, read(path)]))).toEqual(NOTES);
    expect(read('Inbox/Chen.md')).toBeUndefined();
    expect(await connected().sandbox.signoff('audit')).toMatchObject({ findings: [] });
  });

  it('leaves doctor content, and uninstall leaves the client with only its own server', async () => {
    const { sandbox } = connected();
    expect(await sandbox.signoff('doctor', driver.name)).toMatchObject({
      clients: [{ registered: 'ok', starts: 'ok', instructions: 'ok', hooks: 'ok', skills: 'ok' }],
      findings: [],
    });
    await sandbox.signoff('uninstall');
    const { output } = await sandbox.run(driver.name, ['mcp', 'list']);
    expect(output).toContain('other-server.mjs');
    expect(output).not.toContain(SERVER);
  });
}

function unattendedTests(driver: Driver): void {
  const connected = connectedFor(driver);
  const write = (target: string) =>
    driver.mcp(SERVER, 'write', { target, mode: 'append', text: 'A calm week.' });

  it('runs a recipe from its printed line, as cron would', async () => {
    const { sandbox } = connected();
    const add = ['schedule', 'add', '--recipe', 'news-digest', '--owner', driver.name];
    const { register } = await sandbox.signoff<{ register: { cron: string } }>(...add);
    const line = register.cron.replace(/^(?:\S+ ){5}/, '').replaceAll('\\%', '%');
    const run = (status: string) => driver.mcp(SERVER, 'run', { name: 'news-digest', status });
    const { heard } = await connected().converse(
      { start: run('start'), write: write('digests:News.md'), finish: run('ok') },
      {
        command: ['/bin/sh', '-c', line],
        cwd: sandbox.home,
        env: { PATH: '/usr/bin:/bin', SHELL: '/bin/sh' },
      },
    );
    expect(heard.opening).toContain('Collect the URLs of the news');
    expect(sandbox.read('Digests/News.md'), heard.write).toContain('A calm week.');
    expect(heard.finish).toMatch(/state\W+ok/);
  });

  it("holds the server and the file tools to a run's allowed paths", async () => {
    const { sandbox, command } = connected();
    await sandbox.signoff(
      'schedule',
      'add',
      'nightly',
      '--every',
      '6h',
      '--owner',
      driver.name,
      '--writes',
      'Daily',
    );
    const { heard } = await connected().converse(
      {
        edit: driver.edit(sandbox.path('Inbox/Later.md'), 'first', 'second'),
        outside: write('Inbox/Later.md'),
        inside: write('Daily/Summary.md'),
      },
      { command: ['signoff', '--agent', driver.name, 'run', 'exec', 'nightly', '--', ...command] },
    );
    expect(sandbox.read('Inbox/Later.md')).toBe(NOTES['Inbox/Later.md']);
    for (const step of ['edit', 'outside']) expect(heard[step]).toContain('nightly');
    expect(sandbox.read('Daily/Summary.md')).toContain('A calm week.');
  });
}
