import { redact } from '../../../src/core/base/secrets/redact';
import type { Client } from '../clients/client';
import { shellWord } from '../clients/quoting';
import { clientsNamed, isPresent, knownClients, wordFor } from '../clients/registry';
import type { InstallSession } from '../install/install-session';
import { ownershipWarning, type VaultInstructions } from '../install/instructions';
import { counted, table } from '../program/output';
import { UNUSED, type CheckContext, type CheckName, type DoctorFinding } from './check';
import { checkHooks, checkRegistered, checkStarts } from './check-entries';
import { checkInstructions, checkSkills } from './check-instructions';
import { checkClientCommand, checkOwnCommand } from './check-path';
import { startServer } from './start-server';

/** What `signoff doctor --json` prints. */
interface DoctorReport {
  readonly vault: string;
  readonly clients: readonly Row[];
  readonly findings: readonly ({ client: string | null; check: CheckName } & DoctorFinding)[];
}

type Row = Awaited<ReturnType<typeof examine>>['row'];

/** Long enough that a busy machine raises no alarm. */
const START_LIMIT_MS = 20_000;

export async function doctor(
  session: InstallSession,
  instructions: VaultInstructions,
  names: readonly string[],
  limitMs = START_LIMIT_MS,
): Promise<DoctorReport> {
  const { machine, vault, manifest, others } = session;
  const known = knownClients(machine, vault);
  const present = known.filter((client) => isPresent(machine, client));
  const line = (verb: string, folder: string, client = '') =>
    `signoff ${verb}${client && ` ${wordFor(client, known)}`} --vault ${shellWord(machine, folder)}`;

  const clients = names.length > 0 ? clientsNamed(known, names) : present;
  const examined = await Promise.all(
    clients.map((client) =>
      examine(
        { session, instructions, client, reinstall: `Run: ${line('install', vault, client.name)}` },
        limitMs,
      ),
    ),
  );
  const note = (message: string, fix: string) =>
    ({ client: null, check: 'receipt', level: 'note', message, fix }) as const;
  const gone = manifest.clients.filter(({ name }) => !present.some((client) => client.name === name));
  const isIdle = examined.every(({ row }) => row.registered === UNUSED.state);
  return {
    vault,
    clients: examined.map(({ row }) => row),
    findings: [
      ...checkRoutes(
        instructions,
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

/**
 * Without a route map agents can still propose changes. It becomes a problem with hooks, which then deny every write.
 */
function checkRoutes({ block }: VaultInstructions, rows: readonly Row[]): DoctorReport['findings'] {
  if (!block) return [];
  const { kind, message, fix } = block;
  const hasHooks = rows.some(({ hooks }) => hooks !== UNUSED.state);
  const level = kind === 'broken' || (kind === 'unmapped' && hasHooks) ? 'problem' : 'note';
  return [{ client: null, check: 'routes', level, message, fix }];
}

async function examine(context: CheckContext, limitMs: number) {
  const { session, client, instructions } = context;
  const registered = checkRegistered(context);
  const isUsed =
    registered.entries.length > 0 || session.manifest.clients.some(({ name }) => name === client.name);
  const results = {
    registered,
    starts: await checkStarts(context, registered.entries, (argv) =>
      startServer(session.machine, argv, limitMs),
    ),
    instructions: isUsed ? checkInstructions(context) : UNUSED,
    hooks: await checkHooks(context, limitMs),
    skills: isUsed ? checkSkills(context) : UNUSED,
  };
  const unlisted = isUsed && ownershipWarning(client, instructions);
  const of = (check: CheckName, found: readonly DoctorFinding[]) =>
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
      ...of('path', isUsed && client.program ? checkClientCommand(session.machine, client.program) : []),
    ],
  };
}

/** Null where the client uses its default, or does not keep the choice in its config. */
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

const HEADER = ['Client', 'Registered', 'Starts', 'AGENTS.md', 'Hooks', 'Skills', 'Provider', 'Model'];
const TITLES = { problem: 'Problems:', waiting: 'Waiting for you:', note: 'Notes:' };

export function doctorLines({ clients, findings }: DoctorReport): string[] {
  const rows = clients.map(({ client, registered, starts, instructions, hooks, skills, provider, model }) => [
    ...[client, registered, starts, instructions, hooks, skills],
    ...[provider ?? '-', model ?? '-'],
  ]);
  const entriesAt = (level: string) => [
    ...new Map(
      findings
        .filter((finding) => finding.level === level)
        .map(({ client, message, fix }) => [`  ${client ? `${client}: ` : ''}${message}`, `    ${fix}`]),
    ),
  ];
  const problems = entriesAt('problem').length;
  const allClear =
    entriesAt('waiting').length > 0
      ? 'No problems, but parts stay off until you have answered.'
      : 'No problems.';
  return [
    ...(rows.length > 0 ? table([HEADER, ...rows]) : ['No client was found on this machine.']),
    ...Object.entries(TITLES).flatMap(([level, title]) =>
      entriesAt(level).length > 0 ? ['', title, ...entriesAt(level).flat()] : [],
    ),
    '',
    problems > 0 ? `${counted(problems, 'problem')}.` : allClear,
  ];
}
