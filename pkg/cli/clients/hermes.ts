import { readFileSync } from 'node:fs';
import { isAgentName } from '../../../src/core/base/caller';
import { membersOf } from '../../../src/core/base/json';
import { decodeText } from '../../../src/core/base/text/decode';
import { HOOK_TIMEOUT_SECONDS } from '../hooks/events';
import { itemsOf } from '../install/config/format';
import { settingIn } from '../install/user-file';
import { commandAndArgs, type Client, type FindClients, type RegisteredHook } from './client';
import { folderFrom, joinOn, pathsOf, type UserMachine } from './machine';
import { providerAt } from './providers';
import { posixWord, windowsWord } from './quoting';

/** A profile is a whole home of its own. */
export const hermes: FindClients = (machine, vault) => {
  const root = rootOf(machine);
  const profiles = joinOn(machine, root, 'profiles');
  const isProfile = (name: string) =>
    isAgentName(name) && machine.list(joinOn(machine, profiles, name)).length > 0;
  return [
    { ...hermesAt(machine, vault, root), name: 'hermes', title: 'Hermes', program: 'hermes' },
    ...machine
      .list(profiles)
      .filter(isProfile)
      .map((name) => ({
        ...hermesAt(machine, vault, joinOn(machine, profiles, name), ` -p ${name}`),
        name: `hermes/${name.toLowerCase()}`,
        title: `Hermes (${name})`,
      })),
  ];
};

function rootOf(machine: UserMachine): string {
  const paths = pathsOf(machine);
  const home = folderFrom(machine, 'HERMES_HOME', '.hermes');
  if (machine.platform === 'win32' && !machine.env.HERMES_HOME) {
    const native = paths.join(folderFrom(machine, 'LOCALAPPDATA', 'AppData', 'Local'), 'hermes');
    return machine.exists(home) && !machine.exists(native) ? home : native;
  }
  return paths.basename(paths.dirname(home)) === 'profiles' ? paths.resolve(home, '..', '..') : home;
}

function hermesAt(
  machine: UserMachine,
  vault: string,
  home: string,
  flag = '',
): Omit<Client, 'name' | 'title'> {
  const config = joinOn(machine, home, 'config.yaml');
  const isApproved = (hook: RegisteredHook) =>
    itemsOf(settingIn(joinOn(machine, home, 'shell-hooks-allowlist.json'), 'approvals'))
      .map(membersOf)
      .some(({ event, command }) => event === hook.event && command === hook.command);
  return {
    markerPaths: [home],
    servers: [{ file: config, keys: ['mcp_servers'] }],
    serverEntry: commandAndArgs,
    hooks: {
      client: 'hermes',
      file: config,
      entry: ({ matcher }, argv) => ({
        ...(matcher && { matcher }),
        command: argv.map(machine.platform === 'win32' ? windowsWord : posixWord).join(' '),
        timeout: HOOK_TIMEOUT_SECONDS,
      }),
    },
    skills: joinOn(machine, home, 'skills'),

    instructionsFix(path) {
      const own = joinOn(machine, vault, '.hermes.md');
      if (!machine.exists(own) || decodeText(readFileSync(own)).includes(path)) return undefined;
      return {
        kind: 'by-hand',
        cause: `It reads .hermes.md instead of ${path}.`,
        fix: `Point to ${path} in that file.`,
      };
    },

    trustPrompts: (hooks) =>
      settingIn(config, 'hooks_auto_accept') === true || hooks.every(isApproved)
        ? []
        : [
            {
              part: 'hooks',
              cause: 'It skips a hook until you approve it, and a gateway or scheduled job cannot ask.',
              fix: `Start hermes${flag} in a terminal, and approve each signoff hook.`,
            },
          ],

    model() {
      const model = settingIn(config, 'model');
      if (typeof model === 'string') return { model };
      const { provider, base_url: url, default: name, model: older } = membersOf(model);
      return { provider: provider ?? providerAt(url), model: name ?? older };
    },
  };
}
