import { join, sep } from 'node:path';
import type { Client } from '../clients/client';
import { joinOn, pathsOf } from '../clients/machine';
import { EXIT, table, type Reply } from '../program/output';
import { registeredHooks } from './config-entries';
import type { InstallRequest } from './install';
import type { InstallChange, InstallSession } from './install-session';
import { instructionsFixFor, instructionWarnings, ownershipWarning } from './instructions';

/** A note for the user. It appears in JSON output. */
interface Advice {
  readonly client: string | null;
  readonly message: string;
}

/** The trust prompts that only the person may answer. */
export function promptsAfter(
  { session }: InstallRequest,
  clients: readonly Client[],
  changes: readonly InstallChange[],
): Advice[] {
  return clients.flatMap((client) => {
    // A new or changed hook must be trusted anew, even if the config still trusts the old one. A blank hook stands for
    // it.
    const hasNewHooks = changes.some(
      ({ client: name, part, action }) =>
        name === client.name && part === 'hooks' && ['added', 'updated'].includes(action),
    );
    const hooks = hasNewHooks
      ? [{ event: '', command: '', position: [] }]
      : registeredHooks(client, session.vault);
    const messages = (client.trustPrompts?.(hooks) ?? []).map(({ cause, fix }) => `${cause} ${fix}`);
    return [...new Set(messages)].map((message) => ({ client: client.name, message }));
  });
}

export function notesAfter(request: InstallRequest, clients: readonly Client[]): Advice[] {
  const { session, launcher, instructions, hooks } = request;
  const { machine, vault } = session;
  const ofClients = clients.flatMap((client) => {
    const missing = instructions.path ? instructionsFixFor(machine, vault, client, instructions) : undefined;
    return [
      missing?.kind === 'by-hand' && `${missing.cause} ${missing.fix}`,
      ...instructionWarnings(client, instructions).map(({ message }) => message),
      ownershipWarning(client, instructions),
      hooks && !client.hooks && 'It has no hooks, so its own file tools are not checked.',
      client.installNote?.(instructions.path ?? 'AGENTS.md'),
    ].flatMap((message) => (message ? { client: client.name, message } : []));
  });
  const general = [
    ...serverNotes(session),
    instructions.block && `${instructions.block.message} ${instructions.block.fix}`,
    hooks === undefined &&
      instructions.block?.kind === 'unmapped' &&
      'So no hooks were added. Run signoff install again once the vault has a route map.',
    !instructions.path && 'The vault has no AGENTS.md, so agents find no rules in it. Run: signoff init',
    launcher.isNodeTemporary && `${launcher.node} may vanish. Install Node for good, and run this again.`,
    [vault, launcher.node, launcher.script].some((path) => /\$[A-Za-z_{]|\{(?:env|file):/.test(path)) &&
      'Some clients may take part of a path for a variable, such as $NAME. If the server does not start, rename that folder.',
    machine.exists(joinOn(machine, machine.home, '.cc-switch')) &&
      clients.some(({ kind }) => kind.isRewrittenByCcSwitch) &&
      'CC Switch rewrites Codex’s config.toml and Claude Code’s settings.json when you change provider. Import the server into its MCP list, and run signoff doctor after a switch.',
  ];
  return [...ofClients, ...general.flatMap((message) => (message ? { client: null, message } : []))];
}

/** Says which vault each server is for. A server's name is ASCII only, so it may not resemble the vault's name. */
function serverNotes({ machine, manifest, others }: InstallSession): string[] {
  return [manifest, ...others].flatMap(({ vault, additions }) => {
    const names = new Set(additions.flatMap((each) => (each.kind === 'server' ? each.name : [])));
    return [...names].map(
      (name) => `The server ${name} is the vault "${pathsOf(machine).basename(vault)}", at ${vault}.`,
    );
  });
}

const CLOSINGS = {
  install: {
    changed: 'Restart the clients, then check with signoff doctor.',
    idle: 'There was nothing to change.',
  },
  uninstall: {
    changed: 'Restart the clients, so that they let go of the server.',
    idle: 'There was nothing of install’s to remove.',
  },
};

export function changesReply(
  { vault, dryRun, machine, state }: InstallSession,
  verb: keyof typeof CLOSINGS,
  changes: readonly InstallChange[],
  { prompts = [], notes = [] }: { prompts?: readonly Advice[]; notes?: readonly Advice[] } = {},
): Reply {
  const short = (file: string) =>
    file.startsWith(machine.home + sep) ? `~${file.slice(machine.home.length)}` : file;
  const having = (...actions: InstallChange['action'][]) =>
    changes.filter(({ action }) => actions.includes(action));
  const reasons = (action: InstallChange['action']) =>
    having(action).map(({ client, part, reason }) => ({
      client: `${client ?? 'signoff'} ${part}`,
      message: reason ?? '',
    }));
  const section = (title: string, items: readonly Advice[]) =>
    items.length > 0
      ? ['', title, ...items.map(({ client, message }) => `  ${client ? `${client}: ` : ''}${message}`)]
      : [];

  const hasFailed = having('failed').length > 0;
  const closing = dryRun
    ? 'Nothing was changed: this was a dry run.'
    : hasFailed
      ? `Mend what failed, and run signoff ${verb} again.`
      : CLOSINGS[verb][having('added', 'updated', 'removed').length > 0 ? 'changed' : 'idle'];
  return {
    json: { vault, dryRun, changes, prompts, notes },
    exitCode: hasFailed ? EXIT.badInput : EXIT.done,
    lines: () => [
      ...table(
        changes.map(({ client, part, action, file }) => [client ?? 'signoff', part, action, short(file)]),
      ),
      ...section('Failed, and left as it was:', reasons('failed')),
      ...section('Kept:', reasons('kept')),
      ...section('Trust prompts that only you can answer:', prompts),
      ...section('Notes:', notes),
      ...(changes.length > 0 ? [''] : []),
      ...(changes.some(({ backup }) => backup) ? [`Backups are in ${short(join(state, 'backups'))}.`] : []),
      closing,
    ],
  };
}
