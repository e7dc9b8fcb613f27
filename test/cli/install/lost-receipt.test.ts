import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchMachine } from './scratch-machine';

/** Installed through npx, so that the entries start install's copy of the command. */
function installed(clients) {
  const machine = scratchMachine({ '.hermes/config.yaml': 'model: x\n' });
  const { path, home, vault } = machine;
  cpSync('dist', path('.npm/_npx/1a/dist'), { recursive: true });
  const changesOf = (args) =>
    JSON.parse(
      execFileSync(
        process.execPath,
        [path('.npm/_npx/1a/dist/signoff.js'), ...args.split(' '), '--json', '--vault', vault],
        {
          env: { HOME: home, USERPROFILE: home },
          encoding: 'utf8',
        },
      ),
    ).changes.map(({ client, part, action }) => `${client} ${part} ${action}`);
  changesOf(`install ${clients} --hooks`);
  const hasCopy = () => existsSync(path('.local/share/vault-signoff/command/signoff.js'));
  return { ...machine, changesOf, hasCopy };
}

test('install adopts the entries of a lost receipt, so that uninstall removes them all', () => {
  const { changesOf, path, snapshot, hasCopy } = installed('hermes claude codex');
  rmSync(path('.local/state/vault-signoff'), { recursive: true });
  expect(changesOf('uninstall codex')).toEqual(['codex server kept', 'codex hooks kept']);
  expect(changesOf('install').filter((change) => !change.endsWith('unchanged'))).toEqual([]);

  const planned = changesOf('uninstall --dry-run');
  expect(changesOf('uninstall')).toEqual(planned);
  expect(planned.filter((change) => !change.endsWith('removed'))).toEqual([]);
  expect(JSON.stringify(snapshot(/^\.(?:npm|local)/))).not.toMatch(/signoff\.js|SKILL/);
  expect(hasCopy()).toBe(false);
});

test('the copy of the command stays while a copied profile starts it', () => {
  const { changesOf, write, read, hasCopy } = installed('hermes');
  write('.hermes/profiles/work/config.yaml', read('.hermes/config.yaml'));
  expect(changesOf('uninstall').filter((change) => change.endsWith('kept'))).toEqual([
    'hermes/work server kept',
    'hermes/work hooks kept',
    'null command kept',
  ]);
  expect(hasCopy()).toBe(true);

  changesOf('install hermes/work');
  expect(read('.hermes/profiles/work/config.yaml')).not.toMatch(/--agent\W+hermes(?!\/work)/);
  changesOf('uninstall');
  expect([read('.hermes/profiles/work/config.yaml').includes('signoff'), hasCopy()]).toEqual([false, false]);
});
