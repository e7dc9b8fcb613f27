import type { Client } from '../clients/client';
import { joinOn, pathsOf } from '../clients/machine';
import type { Installation } from './install';
import { lossesIn, missingIn, missingRow } from './sight';
import { registeredHooks } from './wanted-entries';
import type { Change, Workbench } from './workbench';

/** Public. */
export interface Advice {
  readonly client: string | null;
  readonly message: string;
}

/** The trust prompts that only the person may answer. */
export function promptsAfter(
  { bench }: Installation,
  clients: readonly Client[],
  changes: readonly Change[],
): Advice[] {
  return clients.flatMap((client) => {
    // A hook that is new or different is not trusted, whatever the client's files say of its forerunner.
    const hasNewHooks = changes.some(
      ({ client: name, part, action }) =>
        name === client.name && part === 'hooks' && ['added', 'updated'].includes(action),
    );
    const hooks = hasNewHooks
      ? [{ event: '', command: '', position: [] }]
      : registeredHooks(client, bench.vault);
    const messages = (client.prompts?.(hooks) ?? []).map(({ cause, fix }) => `${cause} ${fix}`);
    return [...new Set(messages)].map((message) => ({ client: client.name, message }));
  });
}

export function notesAfter(installation: Installation, clients: readonly Client[]): Advice[] {
  const { bench, launcher, rules, hooks } = installation;
  const { machine, vault } = bench;
  const ofClients = clients.flatMap((client) => {
    const missing = rules.path ? missingIn(machine, vault, client, rules) : undefined;
    return [
      missing?.kind === 'by-hand' && `${missing.cause} ${missing.fix}`,
      ...lossesIn(client, rules).map(({ message }) => message),
      missingRow(client, rules),
      hooks && !client.hooks && 'It has no hooks, so its own file tools are not checked.',
      client.name === 'hermes' &&
        `A scheduled job loads ${rules.path ?? 'AGENTS.md'} only if its workdir is the vault.`,
    ].flatMap((message) => (message ? { client: client.name, message } : []));
  });
  const general = [
    ...serverNotes(bench),
    rules.block && `${rules.block.message} ${rules.block.fix}`,
    !rules.path && 'The vault has no AGENTS.md, so agents find no rules in it. Run: signoff init',
    launcher.isNodeFleeting && `${launcher.node} may vanish. Install Node for good, and run this again.`,
    [vault, launcher.node, launcher.script].some((path) => /\$[A-Za-z_{]|\{(?:env|file):/.test(path)) &&
      'Some clients may take part of a path for a variable, such as $NAME. If the server does not start, rename that folder.',
    machine.exists(joinOn(machine, machine.home, '.cc-switch')) &&
      clients.some(({ name }) => ['claude', 'codex'].includes(name)) &&
      'CC Switch rewrites Codex’s config.toml and Claude Code’s settings.json when you change provider. Import the server into its MCP list, and run signoff doctor after a switch.',
  ];
  return [...ofClients, ...general.flatMap((message) => (message ? { client: null, message } : []))];
}

/** A server's name holds only ASCII, so it may say nothing of its vault's. */
function serverNotes({ machine, receipt, others }: Workbench): string[] {
  return [receipt, ...others].flatMap(({ vault, additions }) => {
    const names = new Set(additions.flatMap((each) => (each.kind === 'server' ? each.name : [])));
    return [...names].map(
      (name) => `The server ${name} is the vault "${pathsOf(machine).basename(vault)}", at ${vault}.`,
    );
  });
}
