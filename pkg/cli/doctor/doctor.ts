import { redact } from '../../../src/core/base/secrets/redact';
import type { Client } from '../clients/client';
import { clientsNamed, isPresent, knownClients, wordFor } from '../clients/find-clients';
import { shellWord } from '../clients/quoting';
import { missingRow, type Rules } from '../install/sight';
import type { Workbench } from '../install/workbench';
import { checkHooks, checkRegistered, checkStarts } from './check-entries';
import { checkInstructions } from './check-instructions';
import { checkClientCommand, checkOwnCommand } from './check-path';
import { checkSkills } from './check-skills';
import { UNUSED, type CheckName, type Checkup, type Finding } from './checkup';
import { startServer } from './start-server';

/** Public. */
export interface Report {
  readonly vault: string;
  readonly clients: readonly Row[];
  readonly findings: readonly ({ client: string | null; check: CheckName } & Finding)[];
}

type Row = Awaited<ReturnType<typeof examine>>['row'];

/** Long enough that a busy machine raises no alarm. */
const START_LIMIT_MS = 20_000;

export async function doctor(
  bench: Workbench,
  rules: Rules,
  names: readonly string[],
  limitMs = START_LIMIT_MS,
): Promise<Report> {
  const { machine, vault, receipt, others } = bench;
  const known = knownClients(machine, vault);
  const present = known.filter((client) => isPresent(machine, client));
  const line = (verb: string, folder: string, client = '') =>
    `signoff ${verb}${client && ` ${wordFor(client, known)}`} --vault ${shellWord(machine, folder)}`;

  const clients = names.length > 0 ? clientsNamed(known, names) : present;
  const examined = await Promise.all(
    clients.map((client) =>
      examine({ bench, rules, client, reinstall: `Run: ${line('install', vault, client.name)}` }, limitMs),
    ),
  );
  const note = (message: string, fix: string) =>
    ({ client: null, check: 'receipt', level: 'note', message, fix }) as const;
  const gone = receipt.clients.filter(({ name }) => !present.some((client) => client.name === name));
  const isIdle = examined.every(({ row }) => row.registered === UNUSED.state);
  return {
    vault,
    clients: examined.map(({ row }) => row),
    findings: [
      ...checkRoutes(
        rules,
        examined.map(({ row }) => row),
      ),
      ...examined.flatMap(({ findings }) => findings),
      ...checkOwnCommand(machine).map((finding) => ({ client: null, check: 'path', ...finding }) as const),
      ...gone.map(({ name }) =>
        note(
          `${name} was connected, and is no longer on this machine.`,
          `Run: ${line('uninstall', vault, name)}`,
        ),
      ),
      ...others
        .filter((other) => !machine.exists(other.vault))
        .map((other) =>
          note(
            `Clients still have entries for ${other.vault}, which is not there.`,
            `If it is gone for good, run: ${line('uninstall', other.vault)}`,
          ),
        ),
      ...(isIdle && names.length === 0
        ? [note('No client is connected to this vault.', `Run: ${line('install', vault)}`)]
        : []),
    ],
  };
}

/** Proposals serve a vault without a map, until a hook leaves an agent's own tools nowhere to write. */
function checkRoutes({ block }: Rules, rows: readonly Row[]): Report['findings'] {
  if (!block) return [];
  const { kind, message, fix } = block;
  const hasHooks = rows.some(({ hooks }) => hooks !== UNUSED.state);
  const level = kind === 'broken' || (kind === 'unmapped' && hasHooks) ? 'problem' : 'note';
  return [{ client: null, check: 'routes', level, message, fix }];
}

async function examine(checkup: Checkup, limitMs: number) {
  const { bench, client, rules } = checkup;
  const registered = checkRegistered(checkup);
  const isUsed =
    registered.entries.length > 0 || bench.receipt.clients.some(({ name }) => name === client.name);
  const results = {
    registered,
    starts: await checkStarts(checkup, registered.entries, (argv) =>
      startServer(bench.machine, argv, limitMs),
    ),
    instructions: isUsed ? checkInstructions(checkup) : UNUSED,
    hooks: checkHooks(checkup),
    skills: isUsed ? checkSkills(checkup) : UNUSED,
  };
  const unlisted = isUsed && missingRow(client, rules);
  const of = (check: CheckName, found: readonly Finding[]) =>
    found.map((each) => ({ client: client.name, check, ...each }));
  return {
    row: {
      client: client.name,
      registered: registered.state,
      starts: results.starts.state,
      instructions: results.instructions.state,
      hooks: results.hooks.state,
      skills: results.skills.state,
      ...modelOf(client),
    },
    findings: [
      ...Object.entries(results).flatMap(([check, { findings }]) => of(check as CheckName, findings)),
      ...of(
        'instructions',
        unlisted ? [{ level: 'note', message: unlisted, fix: 'Add one if it should do more.' }] : [],
      ),
      ...of('path', isUsed && client.program ? checkClientCommand(bench.machine, client.program) : []),
    ],
  };
}

/** Null where the client uses its default, or keeps its choice out of sight. */
function modelOf(client: Client): { provider: string | null; model: string | null } {
  const { provider, model } = client.model?.() ?? {};
  return { provider: asName(provider), model: asName(model) };
}

/** People paste keys and URLs into the wrong field, so only what looks like a name is shown. */
function asName(value: unknown): string | null {
  if (typeof value !== 'string' || value === '') return null;
  const isName = /^\$?[\p{L}\p{N} ._/:[\]-]{1,64}$/u.test(value) && !/\/\/|\bsk-|[A-Za-z\d]{20}/.test(value);
  return isName && redact(value) === value ? value : 'custom';
}
