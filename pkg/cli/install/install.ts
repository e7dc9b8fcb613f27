import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Client, Part } from '../clients/client';
import type { Invocation } from '../invocation';
import { copyCommand, isSameCommand } from './command-copy';
import { addEntries } from './config-entries';
import { addImport } from './import-line';
import type { Launcher } from './launcher';
import { missingIn, type Rules } from './sight';
import { skillFileIn } from './skill';
import { addSkill } from './skill-file';
import { releaseCopy } from './uninstall';
import { readUserFile } from './user-file';
import { registeredHooks, wantedHooks, wantedServers, wantedSetting, type Wanted } from './wanted-entries';
import { attempt, type Change, type Outcome, type Workbench } from './workbench';

export interface Installation {
  readonly bench: Workbench;
  readonly call: Pick<Invocation, 'perform'>;
  readonly launcher: Launcher;
  readonly rules: Rules;
  readonly hooks: boolean;
}

export async function install(installation: Installation, clients: readonly Client[]): Promise<Change[]> {
  const { bench, launcher } = installation;
  const { copyOf, script } = launcher;
  const changes: Change[] = [];
  if (copyOf) {
    const file = dirname(script);
    changes.push(await attempt({ client: null, part: 'command', file }, () => keepCopy(bench, copyOf, file)));
    if (changes[0]?.action === 'failed') return changes;
  }
  const served = new Map<string, string>();
  for (const client of clients) {
    const file = client.servers[0]?.file ?? '';
    const twin = served.get(bench.machine.realPath(file));
    const reason = `${client.name} shares its config with ${twin}, and works under that name.`;
    if (twin) changes.push({ client: client.name, part: 'server', file, action: 'kept', reason });
    else changes.push(...(await connect(installation, client)));
    served.set(bench.machine.realPath(file), twin ?? client.name);
  }
  // A copy that no client came to use.
  return (await releaseCopy(bench)) ? changes.filter(({ part }) => part !== 'command') : changes;
}

async function keepCopy(bench: Workbench, from: string, to: string): Promise<Outcome> {
  const isCurrent = isSameCommand(from, to);
  const action = isCurrent ? 'unchanged' : bench.machine.exists(to) ? 'updated' : 'added';
  await bench.record({ copy: to, made: bench.madeWith(to) }, () => {
    if (isCurrent) return;
    mkdirSync(dirname(to), { recursive: true });
    copyCommand(from, to);
  });
  return { action };
}

async function connect(installation: Installation, client: Client): Promise<Change[]> {
  const { bench, launcher, rules } = installation;
  const changes: Change[] = [];
  const step = async (part: Part, file: string, work: () => Outcome | Promise<Outcome>) =>
    changes.push(await attempt({ client: client.name, part, file }, work));
  const edit = async (part: Part, entries: readonly Wanted[]) => {
    const file = entries[0]?.file;
    if (file) await step(part, file, () => addEntries(bench, file, entries));
  };

  await edit('server', wantedServers(bench, client, launcher));
  if (changes[0]?.action === 'failed') return changes;
  // Hooks that were chosen before must follow the command when it moves.
  const { clients } = bench.receipt;
  const chosen = clients.find(({ name }) => name === client.name);
  const hadHooks = chosen?.hooks === true || registeredHooks(client, bench.vault).length > 0;
  const hooks = client.hooks !== undefined && (installation.hooks || hadHooks);
  bench.update({
    clients: chosen
      ? clients.map((each) => (each === chosen ? { ...each, hooks } : each))
      : [...clients, { name: client.name, hooks }],
  });
  if (hooks) await edit('hooks', wantedHooks(client, launcher, bench.vault));

  const missing = missingIn(bench.machine, bench.vault, client, rules);
  if (missing?.kind === 'setting') await edit('instructions', [wantedSetting(client, missing)]);
  if (missing?.kind === 'import') {
    await step('instructions', join(bench.vault, missing.note), () =>
      importInto(installation, client, missing.note),
    );
  }
  const skill = client.skills && skillFileIn(client.skills);
  if (skill) await step('skill', skill, () => addSkill(bench, client.name, skill));
  return changes;
}

async function importInto(
  { bench, call, rules }: Installation,
  client: Client,
  note: string,
): Promise<Outcome> {
  const { path = '' } = rules;
  const file = join(bench.vault, note);
  const backup = bench.backUp(file, readUserFile(file));
  const addition = { kind: 'import', client: client.name, file, line: `@${path}` } as const;
  await bench.record(bench.withAdded(file, [addition]), () => call.perform(addImport, { note, path }));
  return { action: 'added', backup };
}
