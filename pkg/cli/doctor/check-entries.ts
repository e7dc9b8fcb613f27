import { fileError } from '../../node/file-errors';
import type { Argv, Client, Part } from '../clients/client';
import { knownClients } from '../clients/find-clients';
import { joinOn } from '../clients/machine';
import { HOOK_EVENTS } from '../hooks/events';
import type { OurEntry } from '../install/our-entries';
import { readConfig } from '../install/user-file';
import { registeredHooks, registeredServer } from '../install/wanted-entries';
import { faultOf, OK, problem, together, UNUSED, type Checkup, type Result } from './checkup';

/** `entries` are those of ours that the client has. */
export function checkRegistered(checkup: Checkup): Result & { entries: OurEntry[] } {
  const { bench, client } = checkup;
  const isChosen = bench.receipt.clients.some(({ name }) => name === client.name);
  const file = client.servers[0]?.file ?? '';
  const unreadable = checkReadable(checkup, file);
  if (unreadable) return { ...unreadable, entries: [] };

  const { data } = readConfig(file);
  const found = client.servers.map((slot) => registeredServer(data, slot, bench.vault));
  const entries = found.filter((entry) => entry !== undefined);
  const [first] = entries;
  if (!first || (isChosen && !found[0]))
    return { ...(isChosen ? vanished(checkup, 'The server', file) : UNUSED), entries };

  const name = String(first.keys.at(-1));
  const isOff = entries.some(({ value }) => value.enabled === false || value.disabled === true);
  const off = problem(
    'off',
    `The server ${name} is switched off in ${file}.`,
    'Switch it on there, or uninstall it.',
  );
  return {
    ...together([
      isOff ? off : OK,
      checkAgent(checkup, 'The server', entries),
      ...stepsFor(checkup, 'server', name),
    ]),
    entries,
  };
}

export async function checkStarts(
  { bench, reinstall }: Checkup,
  entries: readonly OurEntry[],
  start: (argv: Argv) => Promise<string | undefined>,
): Promise<Result> {
  for (const argv of new Map(entries.map((entry) => [entry.argv.join('\n'), entry.argv])).values()) {
    const fault = faultOf(bench.machine, argv, 'mcp');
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

export function checkHooks(checkup: Checkup): Result {
  const { bench, client, reinstall } = checkup;
  if (!client.hooks) return UNUSED;
  const { file } = client.hooks;
  const hooks = registeredHooks(client, bench.vault);
  const isChosen = bench.receipt.clients.some((each) => each.name === client.name && each.hooks);
  if (!isChosen && hooks.length === 0)
    return (file === client.servers[0]?.file ? undefined : checkReadable(checkup, file)) ?? UNUSED;

  const again = { ...checkup, reinstall: `${reinstall} --hooks` };
  const gone = HOOK_EVENTS[client.hooks.client]
    .map(({ name }) => name)
    .filter((name) => !hooks.some(({ event }) => event === name));
  if (isChosen && gone.length > 0)
    return checkReadable(again, file) ?? vanished(again, `The hook for ${gone.join(', ')}`, file);
  const fault = hooks.map(({ argv }) => faultOf(bench.machine, argv, 'hook')).find(Boolean);
  return fault
    ? problem('fails', `The hook ${fault}.`, again.reinstall)
    : together([checkAgent(checkup, 'A hook', hooks), ...stepsFor(checkup, 'hooks')]);
}

/** A copied config still names the client that it came from. Any other name is the person's own choice. */
function checkAgent(
  { bench, client, reinstall }: Checkup,
  what: string,
  entries: readonly OurEntry[],
): Result {
  const { machine, vault } = bench;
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

function checkReadable({ bench, client, reinstall }: Checkup, file: string): Result | undefined {
  try {
    readConfig(file);
    return undefined;
  } catch (error) {
    const isChosen = bench.receipt.clients.some(({ name }) => name === client.name);
    const fix = isChosen ? `Mend the file first. ${reinstall}` : 'Mend the file.';
    return problem('unreadable', fileError(file, error).message, fix);
  }
}

function vanished({ bench: { machine }, reinstall }: Checkup, what: string, file: string): Result {
  const hasSwitch = machine.exists(joinOn(machine, machine.home, '.cc-switch'));
  const hint = hasSwitch
    ? ' CC Switch drops what it does not know of, so import it there once it is back.'
    : '';
  return problem('vanished', `${what} has vanished from ${file} since install.${hint}`, reinstall);
}

function stepsFor({ bench, client }: Checkup, part: Part, server = ''): Result[] {
  const off = (client.switchedOff?.(server) ?? []).filter((step) => step.part === part);
  const prompts = (client.prompts?.(registeredHooks(client, bench.vault)) ?? []).filter(
    (step) => step.part === part,
  );
  return [
    ...off.map(({ cause, fix }) => problem('off', cause, fix)),
    ...prompts.map(({ cause, fix }): Result => ({
      state: 'untrusted',
      findings: [{ level: 'waiting', message: cause, fix }],
    })),
  ];
}
