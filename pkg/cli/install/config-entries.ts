import { isDeepStrictEqual } from 'node:util';
import { isObject, membersOf, type JsonObject } from '../../../src/core/base/json';
import type { Client, ConfigLocation, InstructionsFix, RegisteredHook } from '../clients/client';
import type { Argv } from '../clients/quoting';
import { clientKindNamed } from '../clients/registry';
import { Config, type Scaffold } from './config/edit-config';
import { ConfigProblem, itemsOf, valueAt, type Key, type Member } from './config/format';
import type { InstallSession, StepResult } from './install-session';
import type { Launcher } from './launcher';
import type { Addition } from './manifest';
import { ourHook, ourServer, removablePartOf, serverNames, type OurEntry } from './our-entries';
import { settingIn } from './user-file';

/** What a config should hold. */
export interface WantedEntry extends ConfigLocation {
  /** What a file that does not exist yet starts with. */
  readonly newFile?: string;
  /** The edit that puts the entry into a config with this data. It has no `add` if the entry is there already. */
  editFor(data: JsonObject): { remove?: readonly Key[]; add?: Member; addition: Addition };
}

export function serverArgv({ node, script }: Launcher, vault: string, agent?: string): Argv {
  return [node, script, 'mcp', '--vault', vault, ...(agent ? ['--agent', agent] : [])];
}

export function registeredServer(
  data: unknown,
  { keys }: ConfigLocation,
  vault: string,
): OurEntry | undefined {
  return serverNames(vault)
    .map((name) => ourServer(data, [...keys, name], vault))
    .find((entry) => entry !== undefined);
}

export function registeredHooks({ hooks }: Client, vault: string): (RegisteredHook & OurEntry)[] {
  if (!hooks) return [];
  const data = settingIn(hooks.file);
  return hooks.events.flatMap(({ name }) => {
    const entry = ourHook(data, ['hooks', name], vault);
    if (!entry) return [];
    const position = entry.keys.filter((key) => typeof key === 'number');
    return { ...entry, event: name, command: String(entry.value.command), position };
  });
}

/** Leaves out names that another vault uses in any client, so that a name means the same vault everywhere. */
function freeServerNames({ vault, others }: InstallSession): string[] {
  const taken = others.flatMap(({ additions }) =>
    additions.flatMap((each) => (each.kind === 'server' ? each.name : [])),
  );
  return serverNames(vault).filter((name) => !taken.includes(name));
}

/** The name that install has given the vault's server, or would give it. */
export function serverNameOf(session: InstallSession): string {
  const given = session.manifest.additions.flatMap((each) => (each.kind === 'server' ? each.name : []));
  return [...given, ...freeServerNames(session), ...serverNames(session.vault)][0] ?? '';
}

export function wantedServers(session: InstallSession, client: Client, launcher: Launcher): WantedEntry[] {
  const wanted = client.serverEntry(serverArgv(launcher, session.vault, client.name));
  return client.servers.map(({ file, keys }) => ({
    file,
    keys,
    editFor(data) {
      const [ours, ...elsewhere] = [{ file, keys }, ...client.servers].map((slot) =>
        registeredServer(data, slot, session.vault),
      );
      const names = [ours, ...elsewhere].flatMap((entry) => (entry ? String(entry.keys.at(-1)) : []));
      // A name in one of Claude Code's scopes hides the same name in the other.
      const isFree = (name: string) =>
        client.servers.every((slot) => {
          const at = [...slot.keys, name];
          return valueAt(data, at) === undefined || ourServer(data, at, session.vault);
        });
      const name = ours ? names[0] : [...names, ...freeServerNames(session)].find(isFree);
      if (!name)
        throw new ConfigProblem(`other servers in it are named ${serverNames(session.vault).join(' and ')}`);
      const addition: Addition = { kind: 'server', client: client.name, file, keys: [...keys], name };
      const value = withUsersOwn(wanted, ours?.value ?? {});
      if (ours && covers(ours.value, value)) return { addition };
      return { remove: ours?.keys, add: { name, value }, addition };
    },
  }));
}

/** Keeps the fields and the variables that the user has added to the server's entry. */
export function withUsersOwn(wanted: JsonObject, found: JsonObject): JsonObject {
  const { env, env_vars: names } = wanted;
  return {
    ...found,
    ...wanted,
    ...(isObject(env) && { env: { ...membersOf(found.env), ...env } }),
    ...(Array.isArray(names) && { env_vars: [...new Set([...itemsOf(found.env_vars), ...itemsOf(names)])] }),
  };
}

export function wantedHooks(
  { name, kind, hooks }: Client,
  { node, script }: Launcher,
  vault: string,
): WantedEntry[] {
  if (!hooks) return [];
  const { file, events } = hooks;
  return events.map((event) => {
    const keys = ['hooks', event.name];
    const value = hooks.entry(event, [
      node,
      script,
      'hook',
      kind.name,
      '--json',
      '--vault',
      vault,
      '--agent',
      name,
    ]);
    return {
      file,
      keys,
      newFile: kind.hooks?.newFile,
      editFor(data) {
        const addition: Addition = { kind: 'hook', client: name, file, keys };
        if (itemsOf(valueAt(data, keys)).some((item) => covers(item, value))) return { addition };
        const ours = ourHook(data, keys, vault);
        return { remove: ours && removablePartOf(data, ours), add: { value }, addition };
      },
    };
  });
}

export function wantedSetting(
  client: Client,
  setting: Extract<InstructionsFix, { kind: 'setting' }>,
): WantedEntry {
  const addition = { ...setting, client: client.name, keys: [...setting.keys] };
  return { ...setting, editFor: () => ({ add: setting, addition }) };
}

/**
 * Whether `found` holds all of `wanted`. It may hold more, such as a field or a hook that the user or the client added.
 */
export function covers(found: unknown, wanted: unknown): boolean {
  if (!isObject(wanted)) return isDeepStrictEqual(found, wanted);
  return Object.entries(wanted).every(([key, value]) => {
    const inFound = membersOf(found)[key];
    return key === 'hooks'
      ? itemsOf(value).every((hook) => itemsOf(inFound).some((each) => covers(each, hook)))
      : covers(inFound, value);
  });
}

type Entry = Extract<Addition, { keys: unknown }>;

/** Adds all entries in one write, or none. Those already there are recorded too, in case the manifest was lost. */
export async function addEntries(
  session: InstallSession,
  file: string,
  entries: readonly WantedEntry[],
): Promise<StepResult> {
  const before = session.read(file);
  let config = new Config(file, before ?? entries[0]?.newFile ?? null);
  const additions: Addition[] = [];
  const scaffolds: Scaffold[] = [];
  let isUpdate = false;
  for (const wanted of entries) {
    const edit = wanted.editFor(config.data);
    additions.push(edit.addition);
    if (!edit.add) continue;
    const added = (edit.remove ? config.remove(edit.remove, []) : config).add(wanted.keys, edit.add);
    config = added.config;
    if (edit.remove) isUpdate = true;
    else scaffolds.push(...added.scaffolds);
  }
  const backup = await session.record(session.withAdded(file, additions, scaffolds), () =>
    session.write(file, before, config.text),
  );
  return { action: isUpdate ? 'updated' : config.text === before ? 'unchanged' : 'added', backup };
}

export function removeEntries(session: InstallSession, file: string, entries: readonly Entry[]): StepResult {
  const before = session.read(file);
  const original = new Config(file, before);
  const scaffolds = session.manifest.scaffolds.filter((scaffold) => scaffold.file === file);
  const config = entries.reduceRight((current, entry) => {
    const keys = locate(current, entry, session.vault);
    return keys ? current.remove(keys, scaffolds) : current;
  }, original);
  if (config === original)
    return { action: 'kept', reason: 'What install added is gone, or has been made into something else.' };
  const newFile = clientKindNamed(entries[0]?.client)?.hooks?.newFile;
  const isSpare =
    session.manifest.made.includes(file) && (config.text.trim() === '' || config.text === newFile);
  return { action: 'removed', backup: session.write(file, before, isSpare ? null : config.text) };
}

function locate({ data }: Config, entry: Entry, vault: string): readonly Key[] | undefined {
  if (entry.kind === 'server') return ourServer(data, [...entry.keys, entry.name], vault)?.keys;
  if (entry.kind === 'hook') {
    const hook = ourHook(data, entry.keys, vault);
    return hook && removablePartOf(data, hook);
  }
  const { keys, name, value } = entry;
  if (name !== undefined && isDeepStrictEqual(valueAt(data, [...keys, name]), value)) return [...keys, name];
  // If the user has changed the list since, remove only our item, which install had put last.
  const list = name === undefined ? keys : [...keys, name];
  const at = itemsOf(valueAt(data, list)).lastIndexOf([value].flat().at(-1));
  return at < 0 ? undefined : [...list, at];
}
