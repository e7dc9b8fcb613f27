import { relative } from 'node:path';
import { membersOf } from '../../../src/core/base/json';
import { orNothing } from '../../node/file-errors';
import { removeWhenFree } from '../../node/in-use';
import type { Client } from '../clients/client';
import { knownClients } from '../clients/registry';
import type { Invocation } from '../program/invocation';
import { registeredServer, removeEntries } from './config-entries';
import { Config } from './config/edit-config';
import { removeImport, withoutLine } from './import-line';
import {
  attemptStep,
  dropNeedlessBackups,
  partOf,
  type InstallChange,
  type InstallSession,
  type StepResult,
} from './install-session';
import type { Addition } from './manifest';
import { ourHook } from './our-entries';
import { removeOwnFile } from './own-file';
import { readUserFile } from './user-file';

type Call = Pick<Invocation, 'perform'>;

/** What could not be removed stays in the manifest, for the next try. */
export async function uninstall(
  session: InstallSession,
  call: Call,
  names: readonly string[],
  onlyHooks: boolean,
): Promise<InstallChange[]> {
  const chosen = session.manifest.additions.filter(
    (each) => names.includes(each.client) && (!onlyHooks || partOf(each) === 'hooks'),
  );
  const changes: InstallChange[] = [];
  for (const group of groupsOf(chosen).reverse()) {
    const [first] = group;
    const change = await attemptStep(
      { client: first.client, part: partOf(first), file: first.file },
      async () => {
        const outcome = await remove(session, call, group);
        session.removeFoldersAbove(first.file);
        session.update({ additions: session.manifest.additions.filter((each) => !group.includes(each)) });
        return outcome;
      },
    );
    changes.unshift(change);
  }
  const left = (name: string) => session.manifest.additions.filter(({ client }) => client === name);
  session.update({
    clients: session.manifest.clients.flatMap((client) => {
      if (!names.includes(client.name)) return client;
      const hooks = left(client.name).some(({ kind }) => kind === 'hook');
      if (onlyHooks) return { ...client, hooks, declinesHooks: true as const };
      return left(client.name).length > 0 ? { ...client, hooks } : [];
    }),
  });
  const leftovers = knownClients(session.machine, session.vault)
    .filter(({ name }) => names.includes(name))
    .flatMap((client) => leftoversOf(session, client, onlyHooks));
  const copy = await releaseCopy(session);
  const all = [...withNeededBackups(session, changes), ...leftovers, ...(copy ? [copy] : [])];
  session.removeOwnFolders();
  return all;
}

/**
 * Removes the copy of the command once this vault has no client left, unless another vault or any entry still uses it.
 */
export async function releaseCopy(session: InstallSession): Promise<InstallChange | undefined> {
  const { copy, clients } = session.manifest;
  if (!copy || clients.length > 0) return undefined;
  return attemptStep({ client: null, part: 'command', file: copy }, () => {
    const isShared = session.others.some((other) => other.copy === copy);
    const user = isShared ? undefined : configUsingCopy(session);
    if (user) return { action: 'kept', reason: `An entry in ${user} still starts it.` };
    if (!isShared && !session.dryRun) removeWhenFree(copy, { recursive: true });
    session.removeFoldersAbove(copy);
    session.update({ copy: undefined });
    return isShared ? { action: 'kept', reason: 'Another vault uses it.' } : { action: 'removed' };
  });
}

type Group = readonly [Addition, ...Addition[]];

/** Those of one client and kind in one file are removed in one write. */
function groupsOf(additions: readonly Addition[]): Group[] {
  const groups = new Map<string, Group>();
  for (const each of additions) {
    const key = [each.client, each.kind, each.file].join('\n');
    const group = groups.get(key);
    groups.set(key, group ? [...group, each] : [each]);
  }
  return [...groups.values()];
}

async function remove(session: InstallSession, call: Call, group: Group): Promise<StepResult> {
  const [first] = group;
  const { file } = first;
  if ('hash' in first) return removeOwnFile(session, file);
  if (first.kind !== 'import')
    return removeEntries(
      session,
      file,
      group.filter((each) => 'keys' in each),
    );
  const text = readUserFile(file);
  if (text === null || withoutLine(text, first.line) === text)
    return { action: 'kept', reason: 'The line is gone already.' };
  const input = {
    note: relative(session.vault, file),
    line: first.line,
    wasMade: session.manifest.made.includes(file),
  };
  const backup = session.backUp(file, text);
  if (!session.dryRun) await call.perform(removeImport, input);
  return { action: 'removed', backup };
}

function withNeededBackups(session: InstallSession, changes: readonly InstallChange[]): InstallChange[] {
  if (session.dryRun) return [...changes];
  const inUse = [session.manifest, ...session.others].flatMap(({ additions }) =>
    additions.map(({ file }) => file),
  );
  const dropped = changes
    .map(({ file }) => file)
    .filter((file) => !inUse.includes(file) && dropNeedlessBackups(session.state, file));
  return changes.map((change) => (dropped.includes(change.file) ? { ...change, backup: undefined } : change));
}

const NAMES_COPY = /vault-signoff[\\/]+command[\\/]+signoff\.js/;

/** A config that starts install's copy of the command, for any vault. Read as text, since it need not parse. */
function configUsingCopy(session: InstallSession): string | undefined {
  return knownClients(session.machine, session.vault)
    .flatMap(({ servers, hooks }) => [...servers, ...(hooks ? [hooks] : [])])
    .find(({ file }) => NAMES_COPY.test(orNothing(() => session.read(file)) ?? ''))?.file;
}

/** Reports this vault's entries that uninstall left in place because the manifest does not list them. */
function leftoversOf(
  session: InstallSession,
  { name, servers, hooks }: Client,
  onlyHooks: boolean,
): InstallChange[] {
  const dataIn = (file: string) => orNothing(() => new Config(file, session.read(file)).data) ?? {};
  const hasHooksIn = (data: Config['data']) =>
    Object.keys(membersOf(data.hooks)).some((event) => ourHook(data, ['hooks', event], session.vault));
  const server = servers.find(
    (slot) => !onlyHooks && registeredServer(dataIn(slot.file), slot, session.vault),
  );
  const reason = `It is not on install’s receipt. Remove it by hand, or run signoff install and then uninstall again.`;
  const kept = (part: InstallChange['part'], file: string): InstallChange => ({
    client: name,
    part,
    action: 'kept',
    file,
    reason,
  });
  // An entry that the manifest still lists is no leftover: its removal failed, or another profile shares the config.
  const isInManifest = ({ file, part }: InstallChange) =>
    session.manifest.additions.some(
      (each) =>
        partOf(each) === part && session.machine.realPath(each.file) === session.machine.realPath(file),
    );
  return [
    ...(server ? [kept('server', server.file)] : []),
    ...(hooks && hasHooksIn(dataIn(hooks.file)) ? [kept('hooks', hooks.file)] : []),
  ].filter((change) => !isInManifest(change));
}
