import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { membersOf } from '../../../src/core/base/json';
import { orNothing } from '../../node/file-errors';
import { commandAndArgs, type ClientKind, type ClientSetup, type ManualStep } from './client';
import {
  additionalContext,
  blockDecision,
  HOOK_TIMEOUT_SECONDS,
  hookGroup,
  replaceReader,
  writeReader,
} from './hook-protocol';
import { firstSetting, folderFrom, isInside, joinOn, pathsOf, type UserMachine } from './machine';
import { providerAt } from './providers';
import { shellLine } from './quoting';

export const gemini: ClientKind = {
  name: 'gemini',
  aliases: ['gemini-cli'],
  // It offers the model no tool that would need approval.
  promptCommand: ({ server, needsWeb }) => [
    'gemini',
    '--allowed-tools',
    `mcp_${server}_*`,
    ...(needsWeb ? ['--allowed-tools', 'web_fetch'] : []),
    '-p',
  ],
  hooks: {
    events: { start: 'SessionStart', before: 'BeforeTool', after: 'AfterTool', stop: 'AfterAgent' },
    shellTools: ['run_shell_command'],
    serverTools: 'mcp_.+',
    fileTools: { write_file: writeReader('file_path'), replace: replaceReader('file_path') },
    // The timeout is in milliseconds.
    entry: ({ matcher }, argv, machine) =>
      hookGroup(matcher, {
        command: shellLine(machine, argv),
        timeout: HOOK_TIMEOUT_SECONDS * 1000,
      }),
    contextReply: additionalContext,
    denialReply: (reason) => ({ decision: 'deny', reason }),
    stopReply: blockDecision,
    correctedPath,
    searchesForFiles: true,
  },
  find,
};

/** Models copy the `@` with which people mention a file. The tools take it off, and then decode the path as a URL's. */
function correctedPath(file: string, folder: string): string {
  const given = file.replaceAll('\0', '');
  const [first = ''] = given.split(/[\\/]/);
  const isMention = given.startsWith('@') && !existsSync(resolve(folder, first === '@' ? given : first));
  const path = isMention ? given.replace(/^@[\\/]*/, '') : given;
  return orNothing(() => decodeURIComponent(path)) ?? path;
}

function find(machine: UserMachine, vault: string): (ClientSetup & { hooksFile: string })[] {
  const home = joinOn(machine, folderFrom(machine, 'GEMINI_CLI_HOME'), '.gemini');
  const settings = joinOn(machine, home, 'settings.json');
  const inVault = joinOn(machine, vault, '.gemini', 'settings.json');

  /** Of the trust rules that cover the vault, the one with the longest path decides. */
  const isTrusted = () => {
    const [rule] = Object.entries(membersOf(machine.setting(joinOn(machine, home, 'trustedFolders.json'))))
      .filter(([folder, level]) =>
        isInside(
          machine,
          vault,
          machine.realPath(level === 'TRUST_PARENT' ? pathsOf(machine).dirname(folder) : folder),
        ),
      )
      .sort(([a], [b]) => b.length - a.length);
    const isAsking = machine.setting(settings, 'security', 'folderTrust', 'enabled') !== false;
    return !isAsking || (rule !== undefined && rule[1] !== 'DO_NOT_TRUST');
  };
  return [
    {
      program: 'gemini',
      markerPaths: [home],
      servers: [{ file: settings, keys: ['mcpServers'] }],
      serverEntry: commandAndArgs,
      hooksFile: settings,
      skills: joinOn(machine, home, 'skills'),

      // The name goes into the vault's settings, to leave other projects alone. A list there replaces the user's, so it
      // repeats that.
      instructionsFix(path) {
        const own = machine.setting(inVault, 'context', 'fileName');
        const names = [own ?? machine.setting(settings, 'context', 'fileName') ?? 'GEMINI.md'].flat();
        if (names.includes(path)) return undefined;
        if (typeof own === 'string') return { kind: 'import', note: own };
        const setting = { kind: 'setting', file: inVault, defaultNote: 'GEMINI.md' } as const;
        return Array.isArray(own)
          ? { ...setting, keys: ['context', 'fileName'], value: path }
          : { ...setting, keys: ['context'], name: 'fileName', value: [...names, path] };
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
          const names = (key: string) => machine.setting(file, 'mcp', key);
          const lists = (key: string) => [names(key)].flat().includes(server);
          return lists('excluded') || (Array.isArray(names('allowed')) && !lists('allowed'));
        };
        for (const file of [inVault, settings].filter(keepsOut)) {
          const fix = `Let ${server} through mcp.allowed and mcp.excluded in ${file}.`;
          steps.push({ part: 'server', cause: 'Its list of servers keeps this one out.', fix });
        }
        if (machine.setting(joinOn(machine, home, 'mcp-server-enablement.json'), server, 'enabled') === false)
          steps.push({
            part: 'server',
            cause: 'The server is disabled.',
            fix: `Run: gemini mcp enable ${server}`,
          });
        const hooks = firstSetting(machine, [inVault, settings], 'hooksConfig', 'enabled');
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
        model: machine.env.GEMINI_MODEL ? '$GEMINI_MODEL' : machine.setting(settings, 'model', 'name'),
      }),
    },
  ];
}
