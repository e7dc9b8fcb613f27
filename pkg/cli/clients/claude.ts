import { HOOK_TIMEOUT_SECONDS } from '../hooks/events';
import { itemsOf } from '../install/config/format';
import { firstSetting, settingIn } from '../install/user-file';
import { commandAndArgs, hookGroup, type FindClients, type ManualStep } from './client';
import { folderFrom, joinOn, upwardsFrom } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const claude: FindClients = (machine, vault) => {
  const home = folderFrom(machine, 'CLAUDE_CONFIG_DIR', '.claude');
  const state = joinOn(machine, folderFrom(machine, 'CLAUDE_CONFIG_DIR'), '.claude.json');
  const settings = joinOn(machine, home, 'settings.json');
  const isWindows = machine.platform === 'win32';
  const folders = upwardsFrom(machine, vault);
  const has = (folder: string, name: string) => machine.exists(joinOn(machine, folder, name));
  const projectKey = (folder: string) => (isWindows ? folder.replaceAll('\\', '/') : folder);
  const project = ['projects', projectKey(folders.find((folder) => has(folder, '.git')) ?? vault)];
  const variable = (name: string) => settingIn(settings, 'env', name) || machine.env[name];
  return [
    {
      name: 'claude',
      title: 'Claude Code',
      program: 'claude',
      markerPaths: [home, state],
      // The user's entry serves every trusted folder, and the project's serves the vault before it is trusted.
      servers: [
        { file: state, keys: ['mcpServers'] },
        { file: state, keys: [...project, 'mcpServers'] },
      ],
      serverEntry: (argv) => ({ type: 'stdio', ...commandAndArgs(argv) }),
      hooks: {
        client: 'claude',
        file: settings,
        // On Windows its shell is Git Bash or PowerShell, whichever is there. With `args` it uses neither.
        entry: (event, argv) =>
          hookGroup(event, {
            ...(isWindows ? commandAndArgs(argv) : { command: shellLine(machine, argv) }),
            timeout: HOOK_TIMEOUT_SECONDS,
          }),
      },
      skills: joinOn(machine, home, 'skills'),

      // It reads AGENTS.md by itself only where it finds no file of its own.
      instructionsFix(path) {
        const hasOwn =
          has(vault, '.claude/CLAUDE.md') ||
          folders.some((folder) => has(folder, 'CLAUDE.md') || has(folder, 'CLAUDE.local.md'));
        return hasOwn && !/^claude/i.test(path) ? { kind: 'import', note: 'CLAUDE.md' } : undefined;
      },

      trustPrompts(hooks) {
        const isTrusted = (folder: string) =>
          settingIn(state, 'projects', projectKey(folder), 'hasTrustDialogAccepted') === true;
        if (hooks.length === 0 || folders.some(isTrusted)) return [];
        const cause = 'It runs hooks only in a folder that you trust.';
        return [{ part: 'hooks', cause, fix: 'Start claude in the vault, and answer its trust prompt.' }];
      },

      switchedOff(server) {
        const steps: ManualStep[] = [];
        if (itemsOf(settingIn(state, ...project, 'disabledMcpServers')).includes(server))
          steps.push({
            part: 'server',
            cause: 'The server is disabled in the vault.',
            fix: 'Enable it in /mcp.',
          });
        const inVault = ['settings.local.json', 'settings.json'].map((name) =>
          joinOn(machine, vault, '.claude', name),
        );
        const { file, value } = firstSetting([...inVault, settings], 'disableAllHooks');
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
        model: variable('ANTHROPIC_MODEL') ? '$ANTHROPIC_MODEL' : settingIn(settings, 'model'),
      }),
    },
  ];
};
