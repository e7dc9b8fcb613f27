import { membersOf } from '../../../src/core/base/json';
import { HOOK_TIMEOUT_SECONDS } from '../hooks/events';
import { itemsOf } from '../install/config/format';
import { firstSetting, settingIn } from '../install/user-file';
import { commandAndArgs, hookGroup, type FindClients, type RegisteredHook } from './client';
import { folderFrom, joinOn } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const codex: FindClients = (machine, vault) => {
  const home = folderFrom(machine, 'CODEX_HOME', '.codex');
  const config = joinOn(machine, home, 'config.toml');
  const hooksFile = joinOn(machine, home, 'hooks.json');

  /** Whether the hash still fits is for Codex to say: how it is made is not documented. */
  const isTrusted = ({ event, position }: RegisteredHook) => {
    const place = [event.replace(/\B[A-Z]/g, '_$&').toLowerCase(), ...position].join(':');
    return [hooksFile, machine.realPath(hooksFile)].some((file) => {
      const state = membersOf(settingIn(config, 'hooks', 'state', `${file}:${place}`));
      return typeof state.trusted_hash === 'string' && state.enabled !== false;
    });
  };
  return [
    {
      name: 'codex',
      title: 'Codex',
      program: 'codex',
      markerPaths: [home],
      servers: [{ file: config, keys: ['mcp_servers'] }],
      serverEntry: commandAndArgs,
      hooks: {
        client: 'codex',
        file: hooksFile,
        entry: (event, argv) =>
          hookGroup(event, { command: shellLine(machine, argv), timeout: HOOK_TIMEOUT_SECONDS }),
      },
      skills: joinOn(machine, home, 'skills'),

      instructionsFix: (path) =>
        /^agents/i.test(path) || itemsOf(settingIn(config, 'project_doc_fallback_filenames')).includes(path)
          ? undefined
          : { kind: 'by-hand', cause: `It does not read ${path}.`, fix: 'Rename the file to AGENTS.md.' },

      maxInstructionBytes: () => Number(settingIn(config, 'project_doc_max_bytes') ?? 0),

      trustPrompts: (hooks) =>
        hooks.every(isTrusted)
          ? []
          : [
              {
                part: 'hooks',
                cause: 'It skips a hook until you trust it.',
                fix: 'Start codex, enter /hooks, and trust each signoff hook.',
              },
            ],

      switchedOff() {
        const isRead = settingIn(config, 'projects', vault, 'trust_level') === 'trusted';
        const inVault = isRead ? [joinOn(machine, vault, '.codex', 'config.toml')] : [];
        const { file, value } = firstSetting([...inVault, config], 'features', 'hooks');
        return value === false
          ? [{ part: 'hooks', cause: 'All hooks are off.', fix: `Remove features.hooks from ${file}.` }]
          : [];
      },

      model() {
        const profile = settingIn(config, 'profile');
        const setting = (key: string) =>
          (typeof profile === 'string' && settingIn(config, 'profiles', profile, key)) ||
          settingIn(config, key);
        const provider = setting('model_provider') ?? providerAt(setting('openai_base_url'));
        return { provider, model: setting('model') };
      },
    },
  ];
};
