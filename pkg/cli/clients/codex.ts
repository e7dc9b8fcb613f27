import { readToolPatch } from '../../../src/core/app/hooks/read-tool-patch';
import { membersOf } from '../../../src/core/base/json';
import { itemsOf } from '../install/config/format';
import { commandAndArgs, type ClientKind, type ClientSetup, type RegisteredHook } from './client';
import { additionalContext, HOOK_TIMEOUT_SECONDS, hookGroup, requiredText } from './hook-protocol';
import { firstSetting, folderFrom, isInside, joinOn, upwardsFrom, type UserMachine } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const codex: ClientKind = {
  name: 'codex',
  isRewrittenByCcSwitch: true,
  promptCommand: () => 'codex exec',
  hooks: {
    events: { start: 'SessionStart', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop' },
    shellTools: ['Bash'],
    serverTools: 'mcp__.+',
    fileTools: { apply_patch: (input) => readToolPatch(requiredText(input, 'command')) },
    entry: ({ matcher }, argv, machine) =>
      hookGroup(matcher, { command: shellLine(machine, argv), timeout: HOOK_TIMEOUT_SECONDS }),
    contextReply: additionalContext,
  },
  find,
};

function find(machine: UserMachine, vault: string): (ClientSetup & { hooksFile: string })[] {
  const home = folderFrom(machine, 'CODEX_HOME', '.codex');
  const config = joinOn(machine, home, 'config.toml');
  const hooksFile = joinOn(machine, home, 'hooks.json');

  /**
   * Codex stores a hash for each trusted hook. How it is made is not documented, so this checks only that there is one.
   */
  const isTrusted = ({ event, position }: RegisteredHook) => {
    const place = [event.replace(/\B[A-Z]/g, '_$&').toLowerCase(), ...position].join(':');
    return [hooksFile, machine.realPath(hooksFile)].some((file) => {
      const state = membersOf(machine.setting(config, 'hooks', 'state', `${file}:${place}`));
      return typeof state.trusted_hash === 'string' && state.enabled !== false;
    });
  };
  return [
    {
      program: 'codex',
      markerPaths: [home],
      servers: [{ file: config, keys: ['mcp_servers'] }],
      serverEntry: commandAndArgs,
      hooksFile,
      skills: joinOn(machine, home, 'skills'),

      instructionsFix: (path) =>
        /^agents/i.test(path) ||
        itemsOf(machine.setting(config, 'project_doc_fallback_filenames')).includes(path)
          ? undefined
          : { kind: 'by-hand', cause: `It does not read ${path}.`, fix: 'Rename the file to AGENTS.md.' },

      // It looks upwards only as far as the root of the Git repository, and outside one not at all.
      loadsInstructionsBelow(_, folder) {
        const repository = upwardsFrom(machine, folder).find((each) =>
          machine.exists(joinOn(machine, each, '.git')),
        );
        return repository !== undefined && isInside(machine, vault, repository);
      },

      maxInstructionBytes: () => Number(machine.setting(config, 'project_doc_max_bytes') ?? 0),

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
        const isRead = machine.setting(config, 'projects', vault, 'trust_level') === 'trusted';
        const inVault = isRead ? [joinOn(machine, vault, '.codex', 'config.toml')] : [];
        const { file, value } = firstSetting(machine, [...inVault, config], 'features', 'hooks');
        return value === false
          ? [{ part: 'hooks', cause: 'All hooks are off.', fix: `Remove features.hooks from ${file}.` }]
          : [];
      },

      model() {
        const profile = machine.setting(config, 'profile');
        const setting = (key: string) =>
          (typeof profile === 'string' && machine.setting(config, 'profiles', profile, key)) ||
          machine.setting(config, key);
        const provider = setting('model_provider') ?? providerAt(setting('openai_base_url'));
        return { provider, model: setting('model') };
      },
    },
  ];
}
