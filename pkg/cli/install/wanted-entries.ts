import { isDeepStrictEqual } from 'node:util';
import { isObject, membersOf, type JsonObject } from '../../../src/core/base/json';
import type { Argv, Client, Missing, RegisteredHook, Slot } from '../clients/client';
import { HOOK_EVENTS } from '../hooks/events';
import { ConfigProblem, itemsOf, valueAt, type Key, type Member } from './config/format';
import type { Launcher } from './launcher';
import { ourHook, ourServer, removablePartOf, type OurEntry } from './our-entries';
import type { Addition } from './receipt';
import { serverNames } from './server-name';
import { settingIn } from './user-file';
import type { Workbench } from './workbench';

/** What a config should hold. */
export interface Wanted extends Slot {
  /** How to get there from `data`, without `add` if it is there. */
  editFor(data: JsonObject): { remove?: readonly Key[]; add?: Member; addition: Addition };
}

export function serverArgv({ node, script }: Launcher, vault: string, agent?: string): Argv {
  return [node, script, 'mcp', '--vault', vault, ...(agent ? ['--agent', agent] : [])];
}

export function registeredServer(data: unknown, { keys }: Slot, vault: string): OurEntry | undefined {
  return serverNames(vault)
    .map((name) => ourServer(data, [...keys, name], vault))
    .find((entry) => entry !== undefined);
}

export function registeredHooks({ hooks }: Client, vault: string): (RegisteredHook & OurEntry)[] {
  if (!hooks) return [];
  const data = settingIn(hooks.file);
  return HOOK_EVENTS[hooks.client].flatMap(({ name }) => {
    const entry = ourHook(data, ['hooks', name], vault);
    if (!entry) return [];
    const position = entry.keys.filter((key) => typeof key === 'number');
    return { ...entry, event: name, command: String(entry.value.command), position };
  });
}

/** Without those that another vault has in any client, so that a name means one vault everywhere. */
export function freeServerNames({ vault, others }: Workbench): string[] {
  const taken = others.flatMap(({ additions }) =>
    additions.flatMap((each) => (each.kind === 'server' ? each.name : [])),
  );
  return serverNames(vault).filter((name) => !taken.includes(name));
}

export function wantedServers(bench: Workbench, client: Client, launcher: Launcher): Wanted[] {
  const value = client.serverEntry(serverArgv(launcher, bench.vault, client.name));
  return client.servers.map(({ file, keys }) => ({
    file,
    keys,
    editFor(data) {
      const [ours, ...elsewhere] = [{ file, keys }, ...client.servers].map((slot) =>
        registeredServer(data, slot, bench.vault),
      );
      const names = [ours, ...elsewhere].flatMap((entry) => (entry ? String(entry.keys.at(-1)) : []));
      // A name in one of Claude Code's scopes hides the same name in the other.
      const isFree = (name: string) =>
        client.servers.every((slot) => {
          const at = [...slot.keys, name];
          return valueAt(data, at) === undefined || ourServer(data, at, bench.vault);
        });
      const name = ours ? names[0] : [...names, ...freeServerNames(bench)].find(isFree);
      if (!name)
        throw new ConfigProblem(`other servers in it are named ${serverNames(bench.vault).join(' and ')}`);
      const addition: Addition = { kind: 'server', client: client.name, file, keys: [...keys], name };
      if (ours && covers(ours.value, value)) return { addition };
      return { remove: ours?.keys, add: { name, value: { ...ours?.value, ...value } }, addition };
    },
  }));
}

export function wantedHooks({ name, hooks }: Client, { node, script }: Launcher, vault: string): Wanted[] {
  if (!hooks) return [];
  const { file, client } = hooks;
  return HOOK_EVENTS[client].map((event) => {
    const keys = ['hooks', event.name];
    const value = hooks.entry(event, [node, script, 'hook', client, '--vault', vault, '--agent', name]);
    return {
      file,
      keys,
      editFor(data) {
        const addition: Addition = { kind: 'hook', client: name, file, keys };
        if (itemsOf(valueAt(data, keys)).some((item) => covers(item, value))) return { addition };
        const ours = ourHook(data, keys, vault);
        return { remove: ours && removablePartOf(data, ours), add: { value }, addition };
      },
    };
  });
}

export function wantedSetting(client: Client, setting: Extract<Missing, { kind: 'setting' }>): Wanted {
  const addition = { ...setting, client: client.name, keys: [...setting.keys] };
  return { ...setting, editFor: () => ({ add: setting, addition }) };
}

/** The user or the client may have added to an entry: a field, or a hook in our group. */
function covers(found: unknown, wanted: unknown): boolean {
  if (!isObject(wanted)) return isDeepStrictEqual(found, wanted);
  return Object.entries(wanted).every(([key, value]) => {
    const inFound = membersOf(found)[key];
    return key === 'hooks'
      ? itemsOf(value).every((hook) => itemsOf(inFound).some((each) => covers(each, hook)))
      : covers(inFound, value);
  });
}
