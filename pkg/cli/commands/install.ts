import type { Command } from 'commander';
import { agentCalled } from '../../../src/core/base/caller';
import { SignoffError } from '../../../src/core/base/errors';
import { thisMachine } from '../clients/machine';
import { CLIENT_KINDS, clientsNamed, isPresent, knownClients, namesAmong } from '../clients/registry';
import { doctor, doctorLines } from '../doctor/doctor';
import { locateVault } from '../find-vault';
import { install } from '../install/install';
import { InstallSession } from '../install/install-session';
import { readVaultInstructions } from '../install/instructions';
import { launcherOn } from '../install/launcher';
import { printEntry } from '../install/print-entry';
import { changesReply, notesAfter, promptsAfter } from '../install/report';
import { uninstall } from '../install/uninstall';
import { respond, type Invocation } from '../program/invocation';
import { EXIT, type Reply } from '../program/output';

interface Options {
  readonly hooks?: boolean;
  readonly dryRun?: boolean;
  readonly print?: boolean;
}

const CLIENTS = CLIENT_KINDS.flatMap(({ name, hasProfiles }) =>
  hasProfiles ? [name, `${name}/PROFILE`] : name,
).join(', ');

export function addInstallCommands(program: Command): void {
  program
    .command('install')
    .description('connect agents to this vault: its MCP server, AGENTS.md and a skill')
    .argument('[clients...]', `${CLIENTS} (default: those on this machine)`)
    .option('--hooks', 'also check and log what agents write with their own file tools')
    .option('--dry-run', 'show what would change')
    .option('--print', 'change nothing, and print the server’s entry for any other client')
    .action(respond(runInstall));
  program
    .command('uninstall')
    .description('remove what install added for this vault')
    .argument('[clients...]', 'default: all')
    .option('--hooks', 'remove only the hooks')
    .option('--dry-run', 'show what would change')
    .action(respond(runUninstall));
  program
    .command('doctor')
    .description('check that each agent is really connected, and say how to mend what is not')
    .argument('[clients...]', 'default: those on this machine')
    .action(respond(runDoctor));
}

function sessionAt(call: Invocation, vault: string, dryRun = false): InstallSession {
  const machine = thisMachine(call.terminal);
  return new InstallSession(machine, machine.realPath(vault), dryRun);
}

async function runInstall(
  call: Invocation,
  names: string[],
  { hooks = false, dryRun, print }: Options,
): Promise<Reply> {
  const session = sessionAt(call, call.vault, dryRun);
  const { machine, vault } = session;
  const launcher = launcherOn(machine);
  const known = knownClients(machine, vault);
  if (print) {
    if (hooks || names.length > 1)
      throw new SignoffError(
        'invalid-input',
        () => '--print gives one server entry: name one client at most, without --hooks.',
      );
    const agent = names[0] ?? call.options.agent;
    return printEntry(call.terminal, session, launcher, known, agent && agentCalled(agent));
  }
  const clients =
    names.length > 0 ? clientsNamed(known, names) : known.filter((each) => isPresent(machine, each));
  if (clients.length === 0) {
    throw new SignoffError(
      'not-found',
      () => `No client was found on this machine. Name one (${CLIENTS}), or use --print.`,
    );
  }
  const request = {
    session,
    call,
    launcher,
    hooks,
    instructions: await call.perform(readVaultInstructions, {}),
  };
  const changes = await install(request, clients);
  const connected = clients.filter(({ name }) => session.manifest.clients.some((each) => each.name === name));
  return changesReply(session, 'install', changes, {
    prompts: promptsAfter(request, connected, changes),
    notes: notesAfter(request, connected),
  });
}

async function runUninstall(
  call: Invocation,
  words: string[],
  { hooks = false, dryRun }: Options,
): Promise<Reply> {
  // A vault that has been moved or deleted still has its entries.
  const session = sessionAt(call, locateVault(call.terminal, call.options.vault) ?? call.vault, dryRun);
  const { clients, additions } = session.manifest;
  const connected = [...clients.map(({ name }) => name), ...additions.map(({ client }) => client)];
  const known = new Set([
    ...knownClients(session.machine, session.vault).map(({ name }) => name),
    ...connected,
  ]);
  const names = words.length > 0 ? namesAmong([...known], words) : [...known];
  return changesReply(session, 'uninstall', await uninstall(session, call, names, hooks));
}

async function runDoctor(call: Invocation, names: string[]): Promise<Reply> {
  const report = await doctor(
    sessionAt(call, call.vault, true),
    await call.perform(readVaultInstructions, {}),
    names,
  );
  const hasProblem = report.findings.some(({ level }) => level === 'problem');
  return {
    json: report,
    lines: () => doctorLines(report),
    exitCode: hasProblem ? EXIT.checkFailed : EXIT.done,
  };
}
