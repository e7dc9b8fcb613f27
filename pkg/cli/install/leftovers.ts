import { membersOf } from '../../../src/core/base/json';
import { orNothing } from '../../node/or-nothing';
import type { Client } from '../clients/client';
import { knownClients } from '../clients/find-clients';
import { Config } from './config/edit-config';
import { ourHook } from './our-entries';
import { registeredServer } from './wanted-entries';
import { partOf, type Change, type Workbench } from './workbench';

const NAMES_COPY = /vault-signoff[\\/]+command[\\/]+signoff\.js/;

/** A config that starts install's copy of the command, for any vault. Read as text, since it need not parse. */
export function configUsingCopy(bench: Workbench): string | undefined {
  return knownClients(bench.machine, bench.vault)
    .flatMap(({ servers, hooks }) => [...servers, ...(hooks ? [hooks] : [])])
    .find(({ file }) => NAMES_COPY.test(orNothing(() => bench.read(file)) ?? ''))?.file;
}

/** This vault's entries that uninstall has passed over, since the receipt does not have them. */
export function leftoversOf(
  bench: Workbench,
  { name, servers, hooks }: Client,
  onlyHooks: boolean,
): Change[] {
  const dataIn = (file: string) => orNothing(() => new Config(file, bench.read(file)).data) ?? {};
  const hasHooksIn = (data: Config['data']) =>
    Object.keys(membersOf(data.hooks)).some((event) => ourHook(data, ['hooks', event], bench.vault));
  const server = servers.find((slot) => !onlyHooks && registeredServer(dataIn(slot.file), slot, bench.vault));
  const reason = `It is not on install’s receipt. Remove it by hand, or run signoff install and then uninstall again.`;
  const kept = (part: Change['part'], file: string): Change => ({
    client: name,
    part,
    action: 'kept',
    file,
    reason,
  });
  // What failed is on the receipt, as is the entry of another profile with the same config.
  const isOnReceipt = ({ file, part }: Change) =>
    bench.receipt.additions.some(
      (each) => partOf(each) === part && bench.machine.realPath(each.file) === bench.machine.realPath(file),
    );
  return [
    ...(server ? [kept('server', server.file)] : []),
    ...(hooks && hasHooksIn(dataIn(hooks.file)) ? [kept('hooks', hooks.file)] : []),
  ].filter((change) => !isOnReceipt(change));
}
