import { readFileSync } from 'node:fs';
import { readToolPatch } from '../../../src/core/app/hooks/read-tool-patch';
import { isAgentName } from '../../../src/core/base/caller';
import { membersOf } from '../../../src/core/base/json';
import { decodeText } from '../../../src/core/base/text/decode';
import { itemsOf } from '../install/config/format';
import { commandAndArgs, type ClientKind, type ClientSetup, type RegisteredHook } from './client';
import {
  blockDecision,
  HOOK_TIMEOUT_SECONDS,
  replaceReader,
  requiredText,
  writeReader,
} from './hook-protocol';
import { folderFrom, joinOn, pathsOf, type UserMachine } from './machine';
import { providerAt } from './providers';
import { posixWord, windowsWord, type Argv } from './quoting';

export const hermes: ClientKind = {
  name: 'hermes',
  hasProfiles: true,
  promptCommand: ({ agent }) => [...hermesCommand(agent), 'chat', '-q'],
  hooks: {
    // Hermes ignores the answer to `on_session_start`. `pre_verify` fires only in a turn that used a file tool.
    events: { start: 'pre_llm_call', before: 'pre_tool_call', after: 'post_tool_call', stop: 'pre_verify' },
    shellTools: ['terminal', 'execute_code'],
    serverTools: 'mcp_.+',
    fileTools: {
      write_file: writeReader('path'),
      patch: (input) =>
        input.mode === 'patch' ? readToolPatch(requiredText(input, 'patch')) : replaceReader('path')(input),
    },
    entry: ({ matcher }, argv, machine) => ({
      ...(matcher && { matcher }),
      command: argv.map(machine.platform === 'win32' ? windowsWord : posixWord).join(' '),
      timeout: HOOK_TIMEOUT_SECONDS,
    }),
    contextReply: (context) => ({ context }),
    denialReply: blockDecision,
    stopReply: blockDecision,
    ignoresAfterReply: true,
    startsEveryTurn: true,
    workingFolderVariable: 'TERMINAL_CWD',
  },
  find,
};

/** Each profile is a complete Hermes home of its own. */
function find(machine: UserMachine, vault: string): (ClientSetup & { hooksFile: string })[] {
  const root = rootOf(machine);
  const profiles = joinOn(machine, root, 'profiles');
  const isProfile = (name: string) =>
    isAgentName(name) && machine.list(joinOn(machine, profiles, name)).length > 0;
  return [
    {
      ...hermesAt(machine, vault, root),
      program: 'hermes',
      installNote: (path) => `A scheduled job loads ${path} only if its workdir is the vault.`,
    },
    ...machine
      .list(profiles)
      .filter(isProfile)
      .map((name) => ({
        ...hermesAt(machine, vault, joinOn(machine, profiles, name), ` -p ${name}`),
        profile: name.toLowerCase(),
      })),
  ];
}

/** The `hermes` command, for the profile in an agent's name. */
export function hermesCommand(agent: string): Argv {
  const profile = /^hermes\/(.+)/.exec(agent)?.[1];
  return profile ? ['hermes', '-p', profile] : ['hermes'];
}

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
): ClientSetup & { hooksFile: string } {
  const config = joinOn(machine, home, 'config.yaml');
  const isApproved = (hook: RegisteredHook) =>
    itemsOf(machine.setting(joinOn(machine, home, 'shell-hooks-allowlist.json'), 'approvals'))
      .map(membersOf)
      .some(({ event, command }) => event === hook.event && command === hook.command);
  return {
    markerPaths: [home],
    servers: [{ file: config, keys: ['mcp_servers'] }],
    // Hermes gives a server only a few variables, and those that its entry sets.
    serverEntry: (argv) => ({
      ...commandAndArgs(argv),
      env: { SIGNOFF_RUN: '${SIGNOFF_RUN}', HERMES_HOME: rootOf(machine) },
    }),
    hooksFile: config,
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
      machine.setting(config, 'hooks_auto_accept') === true || hooks.every(isApproved)
        ? []
        : [
            {
              part: 'hooks',
              cause: 'It skips a hook until you approve it, and a gateway or scheduled job cannot ask.',
              fix: `Start hermes${flag} in a terminal, and approve each signoff hook.`,
            },
          ],

    model() {
      const model = machine.setting(config, 'model');
      if (typeof model === 'string') return { model };
      const { provider, base_url: url, default: name, model: older } = membersOf(model);
      return { provider: provider ?? providerAt(url), model: name ?? older };
    },
  };
}
