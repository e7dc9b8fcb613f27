import { membersOf } from '../../../src/core/base/json';
import { HOOK_TIMEOUT_SECONDS } from '../hooks/events';
import { firstSetting, settingIn } from '../install/user-file';
import { commandAndArgs, hookGroup, type FindClients, type ManualStep } from './client';
import { folderFrom, isInside, joinOn, pathsOf } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const gemini: FindClients = (machine, vault) => {
  const home = joinOn(machine, folderFrom(machine, 'GEMINI_CLI_HOME'), '.gemini');
  const settings = joinOn(machine, home, 'settings.json');
  const inVault = joinOn(machine, vault, '.gemini', 'settings.json');

  /** The longest rule that covers the vault decides. */
  const isTrusted = () => {
    const [rule] = Object.entries(membersOf(settingIn(joinOn(machine, home, 'trustedFolders.json'))))
      .filter(([folder, level]) =>
        isInside(
          machine,
          vault,
          machine.realPath(level === 'TRUST_PARENT' ? pathsOf(machine).dirname(folder) : folder),
        ),
      )
      .sort(([a], [b]) => b.length - a.length);
    const isAsking = settingIn(settings, 'security', 'folderTrust', 'enabled') !== false;
    return !isAsking || (rule !== undefined && rule[1] !== 'DO_NOT_TRUST');
  };
  return [
    {
      name: 'gemini',
      title: 'Gemini CLI',
      program: 'gemini',
      markerPaths: [home],
      servers: [{ file: settings, keys: ['mcpServers'] }],
      serverEntry: commandAndArgs,
      hooks: {
        client: 'gemini',
        file: settings,
        entry: (event, argv) =>
          hookGroup(event, { command: shellLine(machine, argv), timeout: HOOK_TIMEOUT_SECONDS * 1000 }),
      },
      skills: joinOn(machine, home, 'skills'),

      // In the vault's settings, so that other projects stay as they are. A list there replaces the user's.
      instructionsFix(path) {
        const own = settingIn(inVault, 'context', 'fileName');
        const names = [own ?? settingIn(settings, 'context', 'fileName') ?? 'GEMINI.md'].flat();
        if (names.includes(path)) return undefined;
        if (typeof own === 'string') return { kind: 'import', note: own };
        return Array.isArray(own)
          ? { kind: 'setting', file: inVault, keys: ['context', 'fileName'], value: path }
          : { kind: 'setting', file: inVault, keys: ['context'], name: 'fileName', value: [...names, path] };
      },

      trustPrompts: (hooks) =>
        (isTrusted() ? [] : hooks.length > 0 ? (['server', 'hooks'] as const) : (['server'] as const)).map(
          (part) => ({
            part,
            cause: 'It uses no server, hook or project setting in a folder that you have not trusted.',
            fix: 'Start gemini in the vault, and answer its trust prompt.',
          }),
        ),

      switchedOff(server) {
        const steps: ManualStep[] = [];
        const keepsOut = (file: string) => {
          const names = (key: string) => settingIn(file, 'mcp', key);
          const lists = (key: string) => [names(key)].flat().includes(server);
          return lists('excluded') || (Array.isArray(names('allowed')) && !lists('allowed'));
        };
        for (const file of [inVault, settings].filter(keepsOut)) {
          const fix = `Let ${server} through mcp.allowed and mcp.excluded in ${file}.`;
          steps.push({ part: 'server', cause: 'Its list of servers keeps this one out.', fix });
        }
        if (settingIn(joinOn(machine, home, 'mcp-server-enablement.json'), server, 'enabled') === false)
          steps.push({
            part: 'server',
            cause: 'The server is disabled.',
            fix: `Run: gemini mcp enable ${server}`,
          });
        const hooks = firstSetting([inVault, settings], 'hooksConfig', 'enabled');
        if (hooks.value === false)
          steps.push({
            part: 'hooks',
            cause: 'All hooks are off.',
            fix: `Remove hooksConfig.enabled from ${hooks.file}.`,
          });
        return steps;
      },

      model: () => ({
        provider: providerAt(machine.env.GOOGLE_GEMINI_BASE_URL),
        model: machine.env.GEMINI_MODEL ? '$GEMINI_MODEL' : settingIn(settings, 'model', 'name'),
      }),
    },
  ];
};
