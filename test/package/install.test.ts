import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import project from '../../package.json';
import { makeVault, scratchFolder } from '../support/vault';

const run = async (command, args, options = {}) => (await promisify(execFile)(command, args, options)).stdout;
const npm = (args) =>
  run(process.execPath, [process.env.npm_execpath, ...args, '--no-audit', '--no-fund', '--prefer-offline']);

// On Windows a global install has no `bin` and `lib`, and its command is a batch file, which only a shell starts.
const isWindows = process.platform === 'win32';
const installedIn = (prefix) => join(prefix, isWindows ? '' : 'lib', 'node_modules', project.name);

/** Uses the command as someone would who has no checkout. */
async function expectToWork(prefix) {
  expect(readdirSync(installedIn(prefix))).not.toContain('node_modules');
  const vault = makeVault({ 'Home.md': '[[Gone]]' });
  const [home, bin] = [scratchFolder(), join(prefix, isWindows ? '' : 'bin')];
  const env = { HOME: home, USERPROFILE: home, PATH: [bin, dirname(process.execPath)].join(delimiter) };
  const options = { cwd: vault.root, env, shell: isWindows };
  const signoff = (args) => run('signoff', args.split(' '), options);
  expect((await signoff('--version')).trim()).toBe(project.version);
  await signoff('init --plugin');
  // A build in another folder gives the same bytes, which the community directory checks.
  for (const name of ['main.js', 'manifest.json', 'styles.css'])
    expect(vault.read(`.obsidian/plugins/vault-signoff/${name}`) === readFileSync(name, 'utf8')).toBe(true);
  await signoff('log add Hello --agent codex');
  expect(await signoff('log')).toContain('Hello');
  expect(await signoff('health')).toContain('Gone');

  const server = promisify(execFile)('signoff', ['mcp'], options);
  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  server.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  server.child.stdout.once('data', () => server.child.stdin.end());
  expect(JSON.parse((await server).stdout).result.serverInfo.version).toBe(project.version);
}

it('npm pack gives a command that works on its own', async () => {
  const folder = scratchFolder();
  await npm(['pack', '--pack-destination', folder]);
  await npm(['install', '--global', '--prefix', folder, join(folder, readdirSync(folder)[0])]);
  await expectToWork(folder);
});

it('npm install --global from a git URL builds the command', async () => {
  const repository = scratchFolder();
  const unversioned = ['.git', '.clients', 'node_modules', 'dist', 'demo-vault', 'screenshots'];
  cpSync('.', repository, { recursive: true, filter: (path) => !unversioned.includes(basename(path)) });
  const git = (args) => run('git', args.split(' '), { cwd: repository });
  await git('init');
  await git('add .');
  await git('-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m all');
  const folder = scratchFolder();
  await npm(['install', '--global', '--prefix', folder, `git+${pathToFileURL(repository)}`]);
  rmSync(repository, { recursive: true });
  await expectToWork(folder);
});
