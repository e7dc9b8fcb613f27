import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import project from '../../package.json';
import { makeVault, scratchFolder } from '../support/vault';

const run = async (command, args, options = {}) => (await promisify(execFile)(command, args, options)).stdout;
const npm = (args, cwd) => run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd });

/** Uses the command as someone would who has no checkout. */
async function expectToWork(binFolder) {
  const vault = makeVault({ 'Home.md': '[[Gone]]' });
  const env = { HOME: scratchFolder(), PATH: [binFolder, dirname(process.execPath)].join(delimiter) };
  const signoff = (args) => run('signoff', args.split(' '), { cwd: vault.root, env });
  expect((await signoff('--version')).trim()).toBe(project.version);
  await signoff('init --plugin');
  // A build in another folder gives the same bytes, which the community directory checks.
  for (const name of ['main.js', 'manifest.json', 'styles.css'])
    expect(vault.read(`.obsidian/plugins/vault-signoff/${name}`) === readFileSync(name, 'utf8')).toBe(true);
  await signoff('log add Hello --agent codex');
  expect(await signoff('log')).toContain('Hello');
  expect(await signoff('health')).toContain('Gone');

  const server = promisify(execFile)('signoff', ['mcp'], { cwd: vault.root, env });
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
  expect(readdirSync(join(folder, 'lib/node_modules/vault-signoff'))).not.toContain('node_modules');
  await expectToWork(join(folder, 'bin'));
});

it('npm install from a git URL builds the command', async () => {
  const repository = scratchFolder();
  const unversioned = ['.git', '.clients', 'node_modules', 'dist', 'demo-vault', 'screenshots'];
  cpSync('.', repository, { recursive: true, filter: (path) => !unversioned.includes(basename(path)) });
  const git = (args) => run('git', args.split(' '), { cwd: repository });
  await git('init');
  await git('add .');
  await git('-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m all');
  const folder = scratchFolder();
  await npm(['install', '--prefix', folder, `git+${pathToFileURL(repository)}`]);
  rmSync(repository, { recursive: true });
  await expectToWork(join(folder, 'node_modules/.bin'));
});
