import type { Command } from 'commander';
import { agentCalled } from '../../../src/core/base/caller';
import { SignoffError } from '../../../src/core/base/errors';
import { clientsNamed, isPresent, knownClients, namesAmong } from '../clients/find-clients';
import { thisMachine } from '../clients/machine';
import { doctor } from '../doctor/doctor';
import { doctorLines } from '../doctor/doctor-lines';
import { locateVault } from '../find-vault';
import { notesAfter, promptsAfter } from '../install/advice';
import { changesReply } from '../install/changes-reply';
import { install } from '../install/install';
import { launcherOn } from '../install/launcher';
import { printEntry } from '../install/print-entry';
import { readRules } from '../install/sight';
import { uninstall } from '../install/uninstall';
import { Workbench } from '../install/workbench';
import { respond, type Invocation } from '../invocation';
import { EXIT, type Reply } from '../output';

interface Options {
  readonly hooks?: boolean;
  readonly dryRun?: boolean;
  readonly print?: boolean;
}

const CLIENTS = 'hermes, hermes/PROFILE, claude, claude-desktop, codex, gemini, opencode, cursor';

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

function benchAt(call: Invocation, vault: string, dryRun = false): Workbench {
  const machine = thisMachine(call.terminal);
  return new Workbench(machine, machine.realPath(vault), dryRun);
}

async function runInstall(
  call: Invocation,
  names: string[],
  { hooks = false, dryRun, print }: Options,
): Promise<Reply> {
  const bench = benchAt(call, call.vault, dryRun);
  const { machine, vault } = bench;
  const launcher = launcherOn(machine);
  const known = knownClients(machine, vault);
  if (print) {
    if (hooks || names.length > 1)
      throw new SignoffError(
        'invalid-input',
        () => '--print gives one server entry: name one client at most, without --hooks.',
      );
    const agent = names[0] ?? call.options.agent;
    return printEntry(call.terminal, bench, launcher, known, agent && agentCalled(agent));
  }
  const clients =
    names.length > 0 ? clientsNamed(known, names) : known.filter((each) => isPresent(machine, each));
  if (clients.length === 0) {
    throw new SignoffError(
      'not-found',
      () => `No client was found on this machine. Name one (${CLIENTS}), or use --print.`,
    );
  }
  const installation = { bench, call, launcher, hooks, rules: await call.perform(readRules, {}) };
  const changes = await install(installation, clients);
  const connected = clients.filter(({ name }) => bench.receipt.clients.some((each) => each.name === name));
  return changesReply(bench, 'install', changes, {
    prompts: promptsAfter(installation, connected, changes),
    notes: notesAfter(installation, connected),
  });
}

async function runUninstall(
  call: Invocation,
  words: string[],
  { hooks = false, dryRun }: Options,
): Promise<Reply> {
  // A vault that has been moved or deleted still has its entries.
  const bench = benchAt(call, locateVault(call.terminal, call.options.vault) ?? call.vault, dryRun);
  const { clients, additions } = bench.receipt;
  const connected = [...clients.map(({ name }) => name), ...additions.map(({ client }) => client)];
  const known = new Set([...knownClients(bench.machine, bench.vault).map(({ name }) => name), ...connected]);
  const names = words.length > 0 ? namesAmong([...known], words) : [...known];
  return changesReply(bench, 'uninstall', await uninstall(bench, call, names, hooks));
}

async function runDoctor(call: Invocation, names: string[]): Promise<Reply> {
  const report = await doctor(benchAt(call, call.vault, true), await call.perform(readRules, {}), names);
  const hasProblem = report.findings.some(({ level }) => level === 'problem');
  return {
    json: report,
    lines: () => doctorLines(report),
    exitCode: hasProblem ? EXIT.checkFailed : EXIT.done,
  };
}
