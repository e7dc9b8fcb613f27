import * as z from 'zod/mini';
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
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { EXIT, type Reply } from '../program/output';

const CLIENTS = CLIENT_KINDS.flatMap(({ name, hasProfiles }) =>
  hasProfiles ? [name, `${name}/PROFILE`] : name,
).join(', ');

const toggle = z.optional(z.boolean());
const installInput = z.object({ clients: z.array(z.string()), hooks: toggle, dryRun: toggle, print: toggle });

type InstallInput = z.input<typeof installInput>;

export const installCommand = defineCommand({
  usage: 'install [clients...]',
  description: 'connect agents to this vault: its MCP server, hooks, AGENTS.md and a skill',
  input: installInput,
  argumentHelp: { clients: `${CLIENTS} (default: those on this machine)` },
  options: {
    hooks: {
      help: 'check and record what agents do with their own tools (default, unless you have declined)',
      negated: 'decline the hooks, now and in later installs',
    },
    dryRun: 'show what would change',
    print: 'change nothing, and print the server’s entry for any other client',
  },
  run: runInstall,
});

export const uninstallCommand = defineCommand({
  usage: 'uninstall [clients...]',
  description: 'remove what install added for this vault',
  input: installInput,
  argumentHelp: { clients: 'default: all' },
  options: { hooks: 'remove only the hooks', dryRun: 'show what would change' },
  run: runUninstall,
});

export const doctorCommand = defineCommand({
  usage: 'doctor [clients...]',
  description: 'check that each agent is really connected, and say how to mend what is not',
  input: installInput,
  argumentHelp: { clients: 'default: those on this machine' },
  run: runDoctor,
});

function sessionAt(call: Invocation, vault: string, dryRun = false): InstallSession {
  const machine = thisMachine(call.terminal);
  return new InstallSession(machine, machine.realPath(vault), dryRun);
}

async function runInstall(
  call: Invocation,
  { clients: names, hooks, dryRun, print }: InstallInput,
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
  { clients: words, hooks = false, dryRun }: InstallInput,
): Promise<Reply> {
  // The vault need not exist: clients keep their entries for one that was moved or deleted.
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

async function runDoctor(call: Invocation, { clients: names }: InstallInput): Promise<Reply> {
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
