import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Client, InstallPart } from '../clients/client';
import type { Invocation } from '../program/invocation';
import {
  addEntries,
  registeredHooks,
  wantedHooks,
  wantedServers,
  wantedSetting,
  type WantedEntry,
} from './config-entries';
import { addImport } from './import-line';
import { attemptStep, type InstallChange, type InstallSession, type StepResult } from './install-session';
import { instructionsFixFor, type VaultInstructions } from './instructions';
import { copyCommand, isSameCommand, type Launcher } from './launcher';
import { addOwnFile, pluginOf } from './own-file';
import { skillIn } from './skill';
import { releaseCopy, uninstall } from './uninstall';
import { readUserFile } from './user-file';

export interface InstallRequest {
  readonly session: InstallSession;
  readonly call: Pick<Invocation, 'perform'>;
  readonly launcher: Launcher;
  readonly instructions: VaultInstructions;
  /** Unset when the person has not said. */
  readonly hooks?: boolean;
}

export async function install(request: InstallRequest, clients: readonly Client[]): Promise<InstallChange[]> {
  const { session, launcher } = request;
  const { copyOf, script } = launcher;
  const changes: InstallChange[] = [];
  if (copyOf) {
    const file = dirname(script);
    changes.push(
      await attemptStep({ client: null, part: 'command', file }, () => keepCopy(session, copyOf, file)),
    );
    if (changes[0]?.action === 'failed') return changes;
  }
  const served = new Map<string, string>();
  for (const client of clients) {
    const file = client.servers[0]?.file ?? '';
    const twin = served.get(session.machine.realPath(file));
    const reason = `${client.name} shares its config with ${twin}, and works under that name.`;
    if (twin) changes.push({ client: client.name, part: 'server', file, action: 'kept', reason });
    else changes.push(...(await connect(request, client)));
    served.set(session.machine.realPath(file), twin ?? client.name);
  }
  // If no client could be connected, the copy of the command is removed again and not reported.
  return (await releaseCopy(session)) ? changes.filter(({ part }) => part !== 'command') : changes;
}

async function keepCopy(session: InstallSession, from: string, to: string): Promise<StepResult> {
  const isCurrent = isSameCommand(from, to);
  const action = isCurrent ? 'unchanged' : session.machine.exists(to) ? 'updated' : 'added';
  await session.record({ copy: to, made: session.madeWith(to) }, () => {
    if (isCurrent) return;
    mkdirSync(dirname(to), { recursive: true });
    copyCommand(from, to);
  });
  return { action };
}

async function connect(request: InstallRequest, client: Client): Promise<InstallChange[]> {
  const { session, launcher, instructions } = request;
  const changes: InstallChange[] = [];
  const step = async (part: InstallPart, file: string, work: () => StepResult | Promise<StepResult>) =>
    changes.push(await attemptStep({ client: client.name, part, file }, work));
  const edit = async (part: InstallPart, entries: readonly WantedEntry[]) => {
    const file = entries[0]?.file;
    if (file) await step(part, file, () => addEntries(session, file, entries));
  };

  await edit('server', wantedServers(session, client, launcher));
  if (changes[0]?.action === 'failed') return changes;
  const { clients } = session.manifest;
  const chosen = clients.find(({ name }) => name === client.name);
  const hooks = getsHooks(request, client);
  const entry = { name: client.name, hooks, declinesHooks: hooks ? undefined : chosen?.declinesHooks };
  session.update({
    clients: chosen ? clients.map((each) => (each === chosen ? entry : each)) : [...clients, entry],
  });
  if (hooks) await edit('hooks', wantedHooks(client, launcher, session.vault));
  const plugin = hooks && pluginOf(session.machine, client);
  if (plugin) await step('hooks', plugin.file, () => addOwnFile(session, client.name, plugin));
  if (request.hooks === false) changes.push(...(await uninstall(session, request.call, [client.name], true)));

  const missing = instructionsFixFor(session.machine, session.vault, client, instructions);
  if (missing?.kind === 'setting') await edit('instructions', [wantedSetting(client, missing)]);
  if (missing?.kind === 'import') {
    await step('instructions', join(session.vault, missing.note), () =>
      importInto(request, client, missing.note),
    );
  }
  const skill = client.skills && skillIn(client.skills);
  if (skill) await step('skill', skill.file, () => addOwnFile(session, client.name, skill));
  return changes;
}

function getsHooks({ session, instructions, hooks }: InstallRequest, client: Client): boolean {
  if (!client.hooks) return false;
  if (hooks !== undefined) return hooks;
  const chosen = session.manifest.clients.find(({ name }) => name === client.name);
  if (chosen?.hooks || registeredHooks(client, session.vault).length > 0) return true;
  // Without a route map, hooks would deny every write to a note.
  return !chosen?.declinesHooks && instructions.block?.kind !== 'unmapped';
}

async function importInto(
  { session, call, instructions }: InstallRequest,
  client: Client,
  note: string,
): Promise<StepResult> {
  const { path = '' } = instructions;
  const file = join(session.vault, note);
  const backup = session.backUp(file, readUserFile(file));
  const addition = { kind: 'import', client: client.name, file, line: `@${path}` } as const;
  await session.record(session.withAdded(file, [addition]), () => call.perform(addImport, { note, path }));
  return { action: 'added', backup };
}
