import { membersOf } from '../../../src/core/base/json';
import { itemsOf } from '../install/config/format';
import { commandAndArgs, type ClientKind, type ClientSetup, type ManualStep } from './client';
import {
  additionalContext,
  blockDecision,
  HOOK_TIMEOUT_SECONDS,
  hookGroup,
  permissionDenied,
  replacementIn,
  replaceReader,
  requiredText,
  writeReader,
} from './hook-protocol';
import { firstSetting, folderFrom, isInside, joinOn, upwardsFrom, type UserMachine } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const claude: ClientKind = {
  name: 'claude',
  aliases: ['claude-code'],
  isRewrittenByCcSwitch: true,
  // It refuses every tool that is not listed, and still exits with 0.
  promptCommand: ({ server, needsWeb }) => [
    'claude',
    '--allowedTools',
    `mcp__${server}`,
    ...(needsWeb ? ['WebSearch', 'WebFetch'] : []),
    '-p',
  ],
  hooks: {
    events: {
      start: 'SessionStart',
      before: 'PreToolUse',
      after: 'PostToolUse',
      failed: 'PostToolUseFailure',
      stop: 'Stop',
    },
    shellTools: ['Bash', 'PowerShell'],
    serverTools: 'mcp__.+',
    fileTools: {
      Write: writeReader('file_path'),
      Edit: replaceReader('file_path'),
      MultiEdit: (input) =>
        [input.edits]
          .flat()
          .map((each) => ({ file: requiredText(input, 'file_path'), edit: replacementIn(membersOf(each)) })),
      NotebookEdit: (input) => [
        {
          file: requiredText(input, 'notebook_path'),
          edit: { kind: 'cell', text: typeof input.new_source === 'string' ? input.new_source : '' },
        },
      ],
    },
    // On Windows its shell is Git Bash or PowerShell, whichever is there. With `args` it uses no shell.
    entry: ({ matcher }, argv, machine) =>
      hookGroup(matcher, {
        ...(machine.platform === 'win32' ? commandAndArgs(argv) : { command: shellLine(machine, argv) }),
        timeout: HOOK_TIMEOUT_SECONDS,
      }),
    contextReply: additionalContext,
    denialReply: permissionDenied,
    stopReply: blockDecision,
  },
  find,
};

function find(machine: UserMachine, vault: string): (ClientSetup & { hooksFile: string })[] {
  const home = folderFrom(machine, 'CLAUDE_CONFIG_DIR', '.claude');
  const state = joinOn(machine, folderFrom(machine, 'CLAUDE_CONFIG_DIR'), '.claude.json');
  const settings = joinOn(machine, home, 'settings.json');
  const isWindows = machine.platform === 'win32';
  const folders = upwardsFrom(machine, vault);
  const has = (folder: string, name: string) => machine.exists(joinOn(machine, folder, name));
  /** Claude Code reads AGENTS.md only where it finds no CLAUDE.md, other than the user's own. */
  const isHidden = (path: string, start: string) =>
    !/^claude/i.test(path) &&
    upwardsFrom(machine, start).some(
      (folder) =>
        has(folder, 'CLAUDE.md') ||
        has(folder, 'CLAUDE.local.md') ||
        (isInside(machine, folder, vault) && has(folder, '.claude/CLAUDE.md')),
    );
  const projectKey = (folder: string) => (isWindows ? folder.replaceAll('\\', '/') : folder);
  const project = ['projects', projectKey(folders.find((folder) => has(folder, '.git')) ?? vault)];
  const variable = (name: string) => machine.setting(settings, 'env', name) || machine.env[name];
  return [
    {
      program: 'claude',
      markerPaths: [home, state],
      // Two entries: the user's works in every trusted folder, and the project's works in the vault before that is
      // trusted.
      servers: [
        { file: state, keys: ['mcpServers'] },
        { file: state, keys: [...project, 'mcpServers'] },
      ],
      serverEntry: (argv) => ({ type: 'stdio', ...commandAndArgs(argv) }),
      hooksFile: settings,
      skills: joinOn(machine, home, 'skills'),

      instructionsFix: (path) => (isHidden(path, vault) ? { kind: 'import', note: 'CLAUDE.md' } : undefined),
      // It does not follow an import to a file above the folder in which it starts.
      loadsInstructionsBelow: (path, folder) => !isHidden(path, folder),

      trustPrompts(hooks) {
        const isTrusted = (folder: string) =>
          machine.setting(state, 'projects', projectKey(folder), 'hasTrustDialogAccepted') === true;
        if (hooks.length === 0 || folders.some(isTrusted)) return [];
        const cause = 'It runs hooks only in a folder that you trust.';
        return [{ part: 'hooks', cause, fix: 'Start claude in the vault, and answer its trust prompt.' }];
      },

      switchedOff(server) {
        const steps: ManualStep[] = [];
        if (itemsOf(machine.setting(state, ...project, 'disabledMcpServers')).includes(server))
          steps.push({
            part: 'server',
            cause: 'The server is disabled in the vault.',
            fix: 'Enable it in /mcp.',
          });
        const inVault = ['settings.local.json', 'settings.json'].map((name) =>
          joinOn(machine, vault, '.claude', name),
        );
        const { file, value } = firstSetting(machine, [...inVault, settings], 'disableAllHooks');
        if (value === true)
          steps.push({
            part: 'hooks',
            cause: 'All hooks are off.',
            fix: `Remove disableAllHooks from ${file}.`,
          });
        return steps;
      },

      model: () => ({
        provider:
          (variable('CLAUDE_CODE_USE_BEDROCK') ? 'bedrock' : undefined) ??
          (variable('CLAUDE_CODE_USE_VERTEX') ? 'vertex' : undefined) ??
          providerAt(variable('ANTHROPIC_BASE_URL')),
        model: variable('ANTHROPIC_MODEL') ? '$ANTHROPIC_MODEL' : machine.setting(settings, 'model'),
      }),
    },
  ];
}
