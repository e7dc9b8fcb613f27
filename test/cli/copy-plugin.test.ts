import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import manifest from '../../manifest.json';
import { signoffIn } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';

const FOLDER = '.obsidian/plugins/vault-signoff';
const FILES = ['main.js', 'manifest.json', 'styles.css'];

const pluginOf = (version) => ({
  'Home.md': '',
  [`${FOLDER}/manifest.json`]: { ...manifest, version },
  [`${FOLDER}/main.js`]: 'another build',
  [`${FOLDER}/data.json`]: '{"snoozeDays":7}',
});
const holdsTheBuild = (vault) =>
  FILES.every((name) => vault.read(`${FOLDER}/${name}`) === readFileSync(name, 'utf8'));

describe('init --plugin', () => {
  it('copies the three files, once, and does not switch the plugin on', async () => {
    const vault = makeVault({ 'Home.md': '' });
    const signoff = signoffIn(vault.root);
    expect((await signoff('init --plugin')).stdout).toContain('switch on Vault Signoff');
    expect(holdsTheBuild(vault)).toBe(true);
    expect(existsSync(join(vault.root, '.obsidian/community-plugins.json'))).toBe(false);
    expect((await signoff('init --plugin --json')).json.plugin).toEqual({
      path: FOLDER,
      version: manifest.version,
      action: 'unchanged',
    });
  });

  it('updates an older one and keeps its settings', async () => {
    const vault = makeVault(pluginOf('0.0.9'));
    expect((await signoffIn(vault.root)('init --plugin --json')).json.plugin.action).toBe('updated');
    expect([holdsTheBuild(vault), vault.read(`${FOLDER}/data.json`)]).toEqual([true, '{"snoozeDays":7}']);
  });

  it('keeps a newer one', async () => {
    const vault = makeVault(pluginOf('10.0.0'));
    expect((await signoffIn(vault.root)('init --plugin')).stdout).toContain('a newer plugin, 10.0.0');
    expect(vault.read(`${FOLDER}/main.js`)).toBe('another build');
  });

  it.each(['init', 'init --plugin --dry-run'])('copies nothing with %s', async (command) => {
    const vault = makeVault({ 'Home.md': '' });
    expect((await signoffIn(vault.root)(command)).code).toBe(0);
    expect(existsSync(join(vault.root, FOLDER))).toBe(false);
  });

  it('changes nothing when the command was copied without the plugin', () => {
    const vault = makeVault({ 'Home.md': '' });
    const home = scratchFolder();
    cpSync('dist', join(home, 'dist'), { recursive: true });
    const { status, stderr } = spawnSync(
      process.execPath,
      [join(home, 'dist/signoff.js'), 'init', '--plugin'],
      {
        cwd: vault.root,
        env: { HOME: home, USERPROFILE: home },
        encoding: 'utf8',
      },
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('The built plugin is not in')]);
    expect(vault.paths()).toEqual(['Home.md']);
  });
});
