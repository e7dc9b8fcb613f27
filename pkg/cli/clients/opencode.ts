import { membersOf } from '../../../src/core/base/json';
import { SERVER_PREFIX, type ClientKind } from './client';
import { folderFrom, joinOn } from './machine';

export const opencode: ClientKind = {
  name: 'opencode',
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
