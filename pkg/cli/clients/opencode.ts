import { readToolPatch } from '../../../src/core/app/hooks/read-tool-patch';
import { membersOf } from '../../../src/core/base/json';
import { commandAndArgs, SERVER_PREFIX, type ClientKind } from './client';
import { HOOK_TIMEOUT_SECONDS, replacementIn, requiredText, writeReader } from './hook-protocol';
import { folderFrom, joinOn } from './machine';

export const opencode: ClientKind = {
  name: 'opencode',
  promptCommand: () => ['opencode', 'run'],
  // OpenCode has plugins instead of hooks. Ours, `opencode-plugin.ts`, reads these entries and answers.
  hooks: {
    events: {
      start: 'chat.message',
      before: 'tool.execute.before',
      after: 'tool.execute.after',
      stop: 'session.idle',
    },
    shellTools: ['bash'],
    serverTools: '.+_.+',
    fileTools: {
      write: writeReader('filePath'),
      edit: (input) => [
        {
          file: requiredText(input, 'filePath'),
          edit: replacementIn({
            old_string: requiredText(input, 'oldString'),
            new_string: requiredText(input, 'newString'),
            replace_all: input.replaceAll,
          }),
        },
      ],
      apply_patch: (input) => readToolPatch(requiredText(input, 'patchText')),
    },
    entry: ({ matcher }, argv) => ({
      ...(matcher && { matcher: `^(${matcher})$` }),
      ...commandAndArgs(argv),
      timeout: HOOK_TIMEOUT_SECONDS,
    }),
    contextReply: (context) => ({ context }),
    denialReply: (denial) => ({ denial }),
    stopReply: (context) => ({ context }),
  },
  find(machine) {
    const home = joinOn(machine, folderFrom(machine, 'XDG_CONFIG_HOME', '.config'), 'opencode');
    const usual = joinOn(machine, home, 'opencode.json');
    // OpenCode merges both files, and the `.jsonc` wins.
    const files = [`${usual}c`, usual].filter((file) => machine.exists(file));
    const hasOurs = (file: string) =>
      Object.keys(membersOf(machine.setting(file, 'mcp'))).some((name) => name.startsWith(SERVER_PREFIX));
    return [
      {
        program: 'opencode',
        markerPaths: [home],
        servers: [{ file: files.find(hasOurs) ?? files[0] ?? usual, keys: ['mcp'] }],
        serverEntry: (argv) => ({ type: 'local', command: argv }),
        hooksFile: joinOn(machine, home, 'signoff-hooks.json'),
        hooksPlugin: joinOn(machine, home, 'plugins', 'vault-signoff.js'),
        skills: joinOn(machine, home, 'skills'),
        instructionsFix: () => undefined,
        model() {
          const named = files
            .map((file) => machine.setting(file, 'model'))
            .find((value) => typeof value === 'string');
          const [, provider, model] = /^([\w.-]+)\/(.+)/.exec(named ?? '') ?? [];
          return { provider, model: model ?? named };
        },
      },
    ];
  },
};
