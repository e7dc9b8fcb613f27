import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { knownClients } from '../clients/find-clients';
import type { Invocation } from '../invocation';
import { dropNeedlessBackups } from './backups';
import { removeEntries } from './config-entries';
import { removeImport, withoutLine } from './import-line';
import { configUsingCopy, leftoversOf } from './leftovers';
import type { Addition } from './receipt';
import { removeSkill } from './skill-file';
import { readUserFile } from './user-file';
import { attempt, partOf, type Change, type Outcome, type Workbench } from './workbench';

type Call = Pick<Invocation, 'perform'>;

/** What could not be removed stays on the receipt, for the next try. */
export async function uninstall(
  bench: Workbench,
  call: Call,
  names: readonly string[],
  onlyHooks: boolean,
): Promise<Change[]> {
  const chosen = bench.receipt.additions.filter(
    (each) => names.includes(each.client) && (!onlyHooks || each.kind === 'hook'),
  );
  const changes: Change[] = [];
  for (const group of groupsOf(chosen).reverse()) {
    const [first] = group;
    const change = await attempt(
      { client: first.client, part: partOf(first), file: first.file },
      async () => {
        const outcome = await remove(bench, call, group);
        bench.removeFoldersAbove(first.file);
        bench.update({ additions: bench.receipt.additions.filter((each) => !group.includes(each)) });
        return outcome;
      },
    );
    changes.unshift(change);
  }
  const left = (name: string) => bench.receipt.additions.filter(({ client }) => client === name);
  bench.update({
    clients: bench.receipt.clients.flatMap((client) => {
      if (!names.includes(client.name)) return client;
      const hooks = left(client.name).some(({ kind }) => kind === 'hook');
      return onlyHooks || left(client.name).length > 0 ? { ...client, hooks } : [];
    }),
  });
  const leftovers = knownClients(bench.machine, bench.vault)
    .filter(({ name }) => names.includes(name))
    .flatMap((client) => leftoversOf(bench, client, onlyHooks));
  const copy = await releaseCopy(bench);
  const all = [...withNeededBackups(bench, changes), ...leftovers, ...(copy ? [copy] : [])];
  bench.removeOwnFolders();
  return all;
}

/** Once this vault has no client left. The last vault to let go of the copy removes it, unless an entry still starts it. */
export async function releaseCopy(bench: Workbench): Promise<Change | undefined> {
  const { copy, clients } = bench.receipt;
  if (!copy || clients.length > 0) return undefined;
  return attempt({ client: null, part: 'command', file: copy }, () => {
    const isShared = bench.others.some((other) => other.copy === copy);
    const user = isShared ? undefined : configUsingCopy(bench);
    if (user) return { action: 'kept', reason: `An entry in ${user} still starts it.` };
    if (!isShared && !bench.dryRun) rmSync(copy, { recursive: true, force: true });
    bench.removeFoldersAbove(copy);
    bench.update({ copy: undefined });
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

async function remove(bench: Workbench, call: Call, group: Group): Promise<Outcome> {
  const [first] = group;
  const { file } = first;
  if (first.kind === 'skill') return removeSkill(bench, file);
  if (first.kind !== 'import')
    return removeEntries(
      bench,
      file,
      group.filter((each) => 'keys' in each),
    );
  const text = readUserFile(file);
  if (text === null || withoutLine(text, first.line) === text)
    return { action: 'kept', reason: 'The line is gone already.' };
  const input = {
    note: relative(bench.vault, file),
    line: first.line,
    wasMade: bench.receipt.made.includes(file),
  };
  const backup = bench.backUp(file, text);
  if (!bench.dryRun) await call.perform(removeImport, input);
  return { action: 'removed', backup };
}

function withNeededBackups(bench: Workbench, changes: readonly Change[]): Change[] {
  if (bench.dryRun) return [...changes];
  const inUse = [bench.receipt, ...bench.others].flatMap(({ additions }) =>
    additions.map(({ file }) => file),
  );
  const dropped = changes
    .map(({ file }) => file)
    .filter((file) => !inUse.includes(file) && dropNeedlessBackups(bench.state, file));
  return changes.map((change) => (dropped.includes(change.file) ? { ...change, backup: undefined } : change));
}
