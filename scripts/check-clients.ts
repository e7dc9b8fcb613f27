import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/* Runs the real clients against what `signoff install` wrote: in a scratch home, with no login and no model call. */

const CLIENTS = ['claude', 'codex', 'gemini', 'opencode'] as const;
const SERVER = 'signoff-my-notes';
const RULE = 'File the quokka reports by week.';

const bin = resolve(process.argv[2] ?? '', 'node_modules', '.bin');
if (!process.argv[2] || !CLIENTS.every((client) => existsSync(join(bin, client)))) {
  process.stderr.write(
    'Name a folder in which the four clients are installed (see docs/agents.md): npm run check:clients -- DIR\n',
  );
  process.exit(2);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'signoff-clients-')));
const home = join(scratch, 'home');
const vault = join(scratch, 'My notes 笔记');
const project = join(scratch, 'project');
const copy = join(home, '.local', 'share', 'vault-signoff', 'command');
const env = { HOME: home, PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) };

/** All that it prints. Clients exit with 0 when a server fails, so the code says nothing. */
function output(command: string, args: readonly string[], cwd = vault): string {
  const { stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    input: '',
    encoding: 'utf8',
    timeout: 180_000,
  });
  if (error) throw error;
  return stripVTControlCharacters(stdout + stderr);
}

function check(what: string, printed: string, holds: (printed: string) => boolean): void {
  const isOk = holds(printed);
  process.stdout.write(`${isOk ? 'ok    ' : 'FAILED'} ${what}\n${isOk ? '' : `${printed.slice(0, 4000)}\n`}`);
  if (!isOk) process.exitCode = 1;
}

const has = (text: string) => (printed: string) => printed.includes(text);
const saysConnected = (printed: string) =>
  new RegExp(`${SERVER}.*(?<!not )\\bconnected\\b`, 'i').test(printed);

/** `codex mcp list` starts nothing. This does, and prints no prompt when a required server fails. */
const codexPrompt = () =>
  output('codex', ['-c', `mcp_servers.${SERVER}.required=true`, 'debug', 'prompt-input']);

function probe(client: (typeof CLIENTS)[number]): [string, (printed: string) => boolean] {
  return client === 'codex' ? [codexPrompt(), has(RULE)] : [output(client, ['mcp', 'list']), saysConnected];
}

/** As from npx: out of a folder that is gone before any client starts. */
function installOnce(): void {
  const cache = join(scratch, '_npx');
  cpSync('dist', cache, { recursive: true });
  const signoff = (...args: string[]) => output(process.execPath, [join(cache, 'signoff.js'), ...args]);
  signoff('init');
  appendFileSync(join(vault, 'AGENTS.md'), `\n${RULE}\n`);
  check('install finds the four clients', signoff('install', '--hooks'), (printed) =>
    CLIENTS.every((client) => new RegExp(`^${client} +server +added`, 'm').test(printed)),
  );
  rmSync(cache, { recursive: true });
}

/** What a user's answers to the trust prompts leave behind. Install never writes these. */
function playTheUser(): void {
  writeFileSync(join(home, '.gemini', 'trustedFolders.json'), JSON.stringify({ [vault]: 'TRUST_FOLDER' }));
  const file = join(home, '.claude.json');
  const state = JSON.parse(readFileSync(file, 'utf8')) as { projects: Record<string, object> };
  state.projects[project] = { hasTrustDialogAccepted: true };
  writeFileSync(file, JSON.stringify(state));
}

function checkClients(): void {
  const signoff = (...args: string[]) => output(process.execPath, [join(copy, 'signoff.js'), ...args]);
  for (const client of CLIENTS) {
    const version = /\d+\.\d+\.\d+/.exec(output(client, ['--version']))?.[0];
    check(`${client} ${version} connects`, ...probe(client));
  }
  check(
    'claude connects from a trusted project too',
    output('claude', ['mcp', 'list'], project),
    saysConnected,
  );
  check(
    'codex sees AGENTS.md and the skill',
    codexPrompt(),
    (printed) => printed.includes(RULE) && printed.includes('vault-signoff/SKILL.md'),
  );
  check('gemini sees the skill', output('gemini', ['skills', 'list']), has('vault-signoff/SKILL.md'));
  check('opencode sees the skill', output('opencode', ['debug', 'skill']), has('vault-signoff/SKILL.md'));
  check('doctor agrees', signoff('doctor'), has('No problems.'));

  writeFileSync(join(copy, 'lib', 'mcp.js'), 'process.exit(1)');
  for (const client of CLIENTS) {
    const [printed, connects] = probe(client);
    check(
      `${client} is seen to fail with a broken server`,
      printed,
      () => printed.includes(SERVER) && !connects(printed),
    );
  }
  check('doctor agrees again', signoff('doctor'), has('4 problems.'));

  check('uninstall succeeds', signoff('uninstall'), has('Restart the clients'));
  for (const client of CLIENTS) {
    check(`${client} has no server left`, output(client, ['mcp', 'list']), (printed) =>
      /No MCP servers/i.test(printed),
    );
  }
}

try {
  for (const folder of [home, vault, project]) mkdirSync(folder);
  installOnce();
  playTheUser();
  checkClients();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
