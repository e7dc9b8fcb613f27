import { membersOf } from '../../../src/core/base/json';
import { fileError } from '../../node/file-errors';
import type { Client, InstallPart } from '../clients/client';
import { codex } from '../clients/codex';
import { joinOn } from '../clients/machine';
import type { Argv } from '../clients/quoting';
import { knownClients } from '../clients/registry';
import { valueAt } from '../install/config/format';
import { covers, registeredHooks, registeredServer, withUsersOwn } from '../install/config-entries';
import { pluginOf } from '../install/own-file';
import type { OurEntry } from '../install/our-entries';
import { readConfig } from '../install/user-file';
import {
  combineResults,
  commandProblem,
  OK,
  problem,
  UNUSED,
  type CheckContext,
  type CheckResult,
} from './check';
import { checkOwnFile } from './check-own-file';
import { checkCodexTrust } from './codex-trust';

/** Also gives our server's entries, as found in the client's config. */
export function checkRegistered(context: CheckContext): CheckResult & { entries: OurEntry[] } {
  const { session, client } = context;
  const isChosen = session.manifest.clients.some(({ name }) => name === client.name);
  const file = client.servers[0]?.file ?? '';
  const unreadable = checkReadable(context, file);
  if (unreadable) return { ...unreadable, entries: [] };

  const { data } = readConfig(file);
  const found = client.servers.map((slot) => registeredServer(data, slot, session.vault));
  const entries = found.filter((entry) => entry !== undefined);
  const [first] = entries;
  if (!first || (isChosen && !found[0]))
    return { ...(isChosen ? vanished(context, 'The server', file) : UNUSED), entries };

  const name = String(first.keys.at(-1));
  const isOff = entries.some(({ value }) => value.enabled === false || value.disabled === true);
  const off = problem(
    'off',
    `The server ${name} is switched off in ${file}.`,
    'Switch it on there, or uninstall it.',
  );
  return {
    ...combineResults([
      isOff ? off : OK,
      checkAgent(context, 'The server', entries),
      checkVariables(context, first),
      ...stepsFor(context, 'server', name),
    ]),
    entries,
  };
}

function checkVariables({ client, reinstall }: CheckContext, { value, argv }: OurEntry): CheckResult {
  const { env, env_vars } = withUsersOwn(client.serverEntry(argv), value);
  const message =
    'The server is not given the variables that it needs, so a run’s allowed paths may not bind.';
  return covers(value, { env, env_vars }) ? OK : problem('outdated', message, reinstall);
}

export async function checkStarts(
  { session, reinstall }: CheckContext,
  entries: readonly OurEntry[],
  start: (argv: Argv) => Promise<string | undefined>,
): Promise<CheckResult> {
  for (const argv of new Map(entries.map((entry) => [entry.argv.join('\n'), entry.argv])).values()) {
    const fault = commandProblem(session.machine, argv, 'mcp');
    if (fault) return problem('fails', `The server ${fault}.`, reinstall);
    const failure = await start(argv);
    if (failure)
      return problem(
        'fails',
        `The server ${failure}. Running the entry’s command by hand shows why.`,
        reinstall,
      );
  }
  return entries.length > 0 ? OK : UNUSED;
}

export async function checkHooks(context: CheckContext, limitMs: number): Promise<CheckResult> {
  const { session, client, reinstall } = context;
  if (!client.hooks) return UNUSED;
  const { file } = client.hooks;
  const hooks = registeredHooks(client, session.vault);
  const isChosen = session.manifest.clients.some((each) => each.name === client.name && each.hooks);
  if (!isChosen && hooks.length === 0)
    return (file === client.servers[0]?.file ? undefined : checkReadable(context, file)) ?? UNUSED;

  const gone = client.hooks.events
    .map(({ name }) => name)
    .filter((name) => !hooks.some(({ event }) => event === name));
  if (isChosen && gone.length > 0)
    return checkReadable(context, file) ?? vanished(context, `The hook for ${gone.join(', ')}`, file);
  const fault = hooks.map(({ argv }) => commandProblem(session.machine, argv, 'hook')).find(Boolean);
  if (fault) return problem('fails', `The hook ${fault}.`, reinstall);
  const plugin = pluginOf(session.machine, client);
  const result = combineResults([
    checkAgent(context, 'A hook', hooks),
    checkMatchers(context, hooks),
    plugin ? checkOwnFile(context, plugin) : OK,
    ...stepsFor(context, 'hooks'),
  ]);
  return client.kind === codex && result.findings.length === 0
    ? checkCodexTrust(context, hooks, limitMs)
    : result;
}

/** An earlier version's entry names fewer tools. */
function checkMatchers(
  { client: { hooks }, reinstall }: CheckContext,
  found: readonly (OurEntry & { event: string })[],
): CheckResult {
  const data = hooks && readConfig(hooks.file).data;
  const isOutdated = found.some(({ event: name, keys, argv }) => {
    const event = hooks?.events.find((each) => each.name === name);
    const { matcher } = membersOf(valueAt(data, keys.slice(0, 3)));
    return event && matcher !== undefined && matcher !== hooks?.entry(event, argv).matcher;
  });
  return isOutdated
    ? problem('outdated', 'The hooks do not watch all the tools that they should.', reinstall)
    : OK;
}

/**
 * Catches an entry that was copied from another client and still has that one's `--agent`. Any other name is allowed.
 */
function checkAgent(
  { session, client, reinstall }: CheckContext,
  what: string,
  entries: readonly OurEntry[],
): CheckResult {
  const { machine, vault } = session;
  const configOf = ({ servers }: Client) => machine.realPath(servers[0]?.file ?? '');
  const agents = entries.flatMap(({ argv }) => argv.filter((_, at) => argv[at - 1] === '--agent'));
  const other = knownClients(machine, vault).find(
    (each) => agents.includes(each.name) && configOf(each) !== configOf(client),
  );
  if (!other) return OK;
  return problem(
    'misnamed',
    `${what} runs as ${other.name}, so it has that agent’s rights and is logged as it.`,
    reinstall,
  );
}

function checkReadable({ session, client, reinstall }: CheckContext, file: string): CheckResult | undefined {
  try {
    readConfig(file);
    return undefined;
  } catch (error) {
    const isChosen = session.manifest.clients.some(({ name }) => name === client.name);
    const fix = isChosen ? `Mend the file first. ${reinstall}` : 'Mend the file.';
    return problem('unreadable', fileError(file, error).message, fix);
  }
}

function vanished(
  { session: { machine }, reinstall }: CheckContext,
  what: string,
  file: string,
): CheckResult {
  const hasSwitch = machine.exists(joinOn(machine, machine.home, '.cc-switch'));
  const hint = hasSwitch
    ? ' CC Switch drops what it does not know of, so import it there once it is back.'
    : '';
  return problem('vanished', `${what} has vanished from ${file} since install.${hint}`, reinstall);
}

function stepsFor({ session, client }: CheckContext, part: InstallPart, server = ''): CheckResult[] {
  const off = (client.switchedOff?.(server) ?? []).filter((step) => step.part === part);
  const prompts = (client.trustPrompts?.(registeredHooks(client, session.vault)) ?? []).filter(
    (step) => step.part === part,
  );
  return [
    ...off.map(({ cause, fix }) => problem('off', cause, fix)),
    ...prompts.map(({ cause, fix }): CheckResult => ({
      state: 'untrusted',
      findings: [{ level: 'waiting', message: cause, fix }],
    })),
  ];
}
