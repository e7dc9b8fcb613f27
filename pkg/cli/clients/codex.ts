import { readToolPatch } from '../../../src/core/app/hooks/read-tool-patch';
import { membersOf } from '../../../src/core/base/json';
import { itemsOf } from '../install/config/format';
import { commandAndArgs, type ClientKind, type ClientSetup, type RegisteredHook } from './client';
import {
  additionalContext,
  blockDecision,
  HOOK_TIMEOUT_SECONDS,
  hookGroup,
  permissionDenied,
  requiredText,
} from './hook-protocol';
import { firstSetting, folderFrom, isInside, joinOn, upwardsFrom, type UserMachine } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const TRUST_IN_CODEX = 'Start codex, enter /hooks, and trust each signoff hook.';

/** Codex gives a server only a few variables, and those that its entry names. */
const SERVER_VARIABLES = ['SIGNOFF_RUN', 'XDG_STATE_HOME', 'HERMES_HOME'];

export const codex: ClientKind = {
  name: 'codex',
  isRewrittenByCcSwitch: true,
  // It does not start outside a Git repository, and cancels a call that would need approval.
  promptCommand: ({ server }) => [
    'codex',
    'exec',
    '--skip-git-repo-check',
    '-c',
    `mcp_servers.${server}.default_tools_approval_mode=approve`,
  ],
  hooks: {
    events: { start: 'SessionStart', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop' },
    shellTools: ['Bash'],
    serverTools: 'mcp__.+',
    fileTools: { apply_patch: (input) => readToolPatch(requiredText(input, 'command')) },
    entry: ({ matcher }, argv, machine) =>
      hookGroup(matcher, { command: shellLine(machine, argv), timeout: HOOK_TIMEOUT_SECONDS }),
    contextReply: additionalContext,
    denialReply: permissionDenied,
    stopReply: blockDecision,
  },
  find,
};

function find(machine: UserMachine, vault: string): (ClientSetup & { hooksFile: string })[] {
  const home = folderFrom(machine, 'CODEX_HOME', '.codex');
  const config = joinOn(machine, home, 'config.toml');
  const hooksFile = joinOn(machine, home, 'hooks.json');

  /** Whether Codex has stored a hash for the hook. Doctor asks Codex whether that still fits. */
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
      serverEntry: (argv) => ({ ...commandAndArgs(argv), env_vars: SERVER_VARIABLES }),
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

      installNote: () =>
        'It asks before the server’s write and memory tools run, and cancels them in unattended work. To allow them, set default_tools_approval_mode = "approve" in the server’s entry.',

      maxInstructionBytes: () => Number(machine.setting(config, 'project_doc_max_bytes') ?? 0),

      trustPrompts: (hooks) =>
        hooks.every(isTrusted)
          ? []
          : [
              {
                part: 'hooks',
                cause: 'It skips a hook until you trust it.',
                fix: TRUST_IN_CODEX,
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
