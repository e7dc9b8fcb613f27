import { readdirSync } from 'node:fs';
import { openContext } from '../../src/core/app/perform';
import { PERSON } from '../../src/core/base/caller';
import { hashOf } from '../../src/core/base/hash';
import { isWithin } from '../../src/core/base/paths';
import { loadRecords } from '../../src/core/records/load-records';
import { changeOf } from '../../src/core/review/proposals/change';
import { isInSystemFolder } from '../../src/core/vault/config/system-folders';
import type { Context } from '../../src/core/vault/context';
import { listHidden } from '../../src/core/vault/hidden-files';
import type { Ports } from '../../src/core/vault/ports';
import { PENDING } from '../../src/core/writes/journal/pending';
import type { LogEntry } from '../../src/core/writes/log/log-entry';
import { readLog } from '../../src/core/writes/log/read-log';
import { readVersions } from '../../src/core/writes/log/receipts';
import { hasReverse } from '../../src/core/writes/log/undo-state';
import { en } from '../../src/locales/en';

/** The hash of every note and record. */
export type Hashes = ReadonlyMap<string, string | undefined>;

const open = (ports: Ports) => openContext({ ...ports, caller: PERSON, t: en });

export async function hashesIn(ports: Ports): Promise<Hashes> {
  const { files, control } = await open(ports);
  const hashes = new Map<string, string | undefined>();
  for (const path of (await files.list('')).files) {
    if (!isWithin(path, control.folders.logs)) hashes.set(path, hashOf(await files.read(path)));
  }
  return hashes;
}

/** What is wrong with a vault after a change was cut short and another has followed. */
export async function damageIn(root: string, ports: Ports, before: Hashes): Promise<string[]> {
  const context = await open(ports);
  const { entries } = await readLog(context, { limit: Infinity });
  const leftovers = [
    ...(await listHidden(context.files, PENDING)),
    ...readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => /\.signoff[-.]/.test(path)),
  ];
  return [
    ...leftovers.map((path) => `${path} was left behind`),
    ...unlogged(entries, before, await hashesIn(ports)),
    ...(await stuck(context, entries)),
    ...(await brokenLinks(context)),
  ];
}

/** No scene starts with a broken link. */
async function brokenLinks({ index, control }: Context): Promise<string[]> {
  return [...(await index()).notes.values()].flatMap(({ path, unresolved }) =>
    isInSystemFolder(control.folders, path)
      ? []
      : Object.keys(unresolved).map((target) => `${path} has lost its link to ${target}`),
  );
}

/** A log entry has the hash of the whole new text, so a torn note matches none. */
function unlogged(entries: readonly LogEntry[], before: Hashes, after: Hashes): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((path) => {
    const moved = entries
      .flatMap(({ versions }) => readVersions(versions))
      .find((each) => each.path === path);
    if (moved) {
      const [last, now] = [moved.hashes.at(-1), after.get(path)?.slice(0, 8) ?? '-'];
      return last === now || (last === '*' && now !== '-') ? [] : `${path} is half moved`;
    }
    const logged = entries.find(({ paths, after: hash }) => paths[0] === path && hash !== undefined);
    const expected = logged ? logged.after : before.get(path);
    return after.get(path) === expected ? [] : `${path} is not as the log says`;
  });
}

async function stuck(context: Context, entries: readonly LogEntry[]): Promise<string[]> {
  const { records, problems } = await loadRecords(context);
  const faults = records.flatMap(({ id, type, status, integrityProblem, payload }) => {
    if (integrityProblem) return `${id} is ${integrityProblem.kind}`;
    if (type.kind !== 'proposal') return [];
    const writes = entries.filter((entry) => entry.proposal === id && hasReverse(entry));
    if (status !== (writes.length > 0 ? 'applied' : 'pending'))
      return `${id} is ${status} after ${writes.length} writes`;
    const handoff = records.find((each) => each.id === changeOf(payload).fold?.handoff);
    const isInStep = !handoff || (handoff.status === 'folded') === (status === 'applied');
    return isInStep ? [] : `${id} is ${status}, and its handoff ${handoff.status}`;
  });
  return [...problems.map(({ path }) => `${path} cannot be read`), ...faults];
}
