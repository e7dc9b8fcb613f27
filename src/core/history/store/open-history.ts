import { SignoffError } from '../../base/errors';
import { memoizeWeakly } from '../../base/lazy';
import { joinPath } from '../../base/paths';
import type { Context } from '../../vault/context';
import { HIDDEN_FOLDER, type Ports } from '../../vault/ports';
import { findReplica, historyFolder, type Replica } from '../../vault/replica';
import { JOURNAL_PREFIX, journalSchema, type Journal } from '../../writes/journal/journal';
import { readTask } from '../../writes/journal/pending';
import {
  decodeIndex,
  encodeIndex,
  HISTORY_FORMAT,
  indexName,
  readIndexName,
  SPARE,
  type Part,
} from './format';
import { History } from './history';
import { sizesIn, writePacks } from './pack-file';
import { recordJournal } from './record-journal';

/** The other program may compact the folder while it is being read, and reading then starts again. */
const MOST_ATTEMPTS = 5;

/** A program that runs for long keeps its device's history in memory. Reading and saving it take turns. */
const deviceOf = memoizeWeakly<Ports['ids'], { history?: History; turn: Promise<unknown> }>(() => ({
  turn: Promise.resolve(),
}));

function inTurn<T>({ ids }: Ports, work: () => Promise<T>): Promise<T> {
  const device = deviceOf(ids);
  const result = device.turn.then(work);
  device.turn = result.catch(() => undefined);
  return result;
}

/** Gives this replica's history, with all that the other program has added. It writes nothing. */
export function openHistory(context: Context): Promise<History> {
  return inTurn(context, async () => {
    const device = deviceOf(context.ids);
    const known = device.history;
    // A reading that fails half-way must not be built on.
    device.history = undefined;
    return (device.history = await loadHistory(context, await findReplica(context), known));
  });
}

export async function loadHistory(ports: Ports, replica: Replica, known?: History): Promise<History> {
  const folder = historyFolder(replica.id);
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const names = new Set((await ports.files.listHidden(folder)).sort());
    const indexes = new Set([...names].map((name) => name.replace(SPARE, '')).filter(readIndexName));
    const isCurrent =
      attempt === 0 &&
      known?.replica.id === replica.id &&
      [...known.indexes].every((name) => indexes.has(name)) &&
      [...indexes].every((name) => known.indexes.has(name) || !readIndexName(name)?.isCheckpoint);
    const history = isCurrent ? Object.assign(known, { replica }) : new History(replica);
    const unread = [...indexes].filter((name) => !history.indexes.has(name));
    const replaced = await readIndexes(ports, history, unread);
    if (!replaced) continue;
    for (const name of replaced) if (names.has(name) || indexes.has(name)) history.leftovers.add(name);
    await takeInJournals(ports, history, names);
    dropMissingPacks(history, names, replaced);
    return history;
  }
  throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(joinPath(HIDDEN_FOLDER, folder)));
}

/** This is not saved, since a pack may only be evicted, or on its way. */
function dropMissingPacks(history: History, names: ReadonlySet<string>, replaced: ReadonlySet<string>): void {
  const missing = [...history.packs.values()].filter(({ name }) => !names.has(name) || replaced.has(name));
  if (missing.length === 0) return;
  history.apply({ lostPacks: missing.map(({ name }) => name) });
  // Of two checkpoints that were written at once, one may name a pack that the other has repacked.
  for (const pack of missing)
    if (!replaced.has(pack.name) && sizesIn(pack).some(([hash]) => !history.hasCopy(hash)))
      history.damaged.add(pack.name);
}

/** Returns the names that their checkpoints replace, or undefined if a file has gone since it was listed. */
async function readIndexes(ports: Ports, history: History, names: readonly string[]) {
  const isCheckpoint = (name: string) => readIndexName(name)?.isCheckpoint;
  const [checkpoints, others] = [names.filter(isCheckpoint), names.filter((name) => !isCheckpoint(name))];
  const read = new Map<string, Part[] | undefined>();
  const replaced = new Set<string>();
  for (const name of [...[...checkpoints].reverse(), ...others]) {
    if (replaced.has(name)) continue;
    const parts = await readIndex(ports, history, name);
    if (parts === null) return undefined;
    read.set(name, parts);
    for (const each of parts?.[0]?.header?.replaces ?? []) replaced.add(each);
  }
  let isWhole = true;
  for (const name of [...checkpoints, ...others]) {
    const [parts, serial = 0] = [read.get(name), readIndexName(name)?.serial];
    history.indexes.add(name);
    if (replaced.has(name)) continue;
    const followsGap = !isCheckpoint(name) && serial > history.serial + 1;
    if (!parts) history.damaged.add(name);
    else if (followsGap) history.damaged.add(indexName(serial - 1, '*', false));
    isWhole &&= parts !== undefined && !followsGap;
    history.serial = Math.max(history.serial, serial);
    for (const part of parts ?? []) {
      history.apply(part);
      await ports.pace?.();
    }
  }
  // The lost file may have listed notes, which must not pass for new ones.
  if (!isWhole) history.apply({ settings: { isComplete: false } });
  return replaced;
}

/** Gives null for a file that is gone, and undefined for a damaged one. */
async function readIndex(
  ports: Ports,
  { replica }: History,
  name: string,
): Promise<Part[] | null | undefined> {
  let isThere = false;
  for (const each of readIndexName(name)?.isCheckpoint ? [name, name + SPARE] : [name]) {
    const bytes = await ports.files.readHidden(joinPath(historyFolder(replica.id), each));
    const parts = bytes && (await decodeIndex(ports, bytes));
    if (parts) return parts;
    isThere ||= bytes !== null;
  }
  return isThere ? undefined : null;
}

async function takeInJournals(ports: Ports, history: History, names: ReadonlySet<string>): Promise<void> {
  for (const name of names) {
    if (!name.startsWith(JOURNAL_PREFIX) || history.journals.has(name)) continue;
    history.journals.add(name);
    const path = joinPath(historyFolder(history.replica.id), name);
    const journal = await readTask<Journal>(ports.files, path, journalSchema);
    if (journal) await recordJournal(ports, history, journal);
  }
}

/** Writes what is unsaved: first the copies, and then the index file that promises them. */
export function saveHistory(ports: Ports, history: History): Promise<void> {
  return inTurn(ports, async () => {
    const { files, ids, clock } = ports;
    const folder = historyFolder(history.replica.id);
    const [parts, copies, journals] = [[...history.unsaved], new Map(history.loose), [...history.journals]];
    if (parts.length > 0 || copies.size > 0) {
      const added = {
        header: { format: HISTORY_FORMAT, times: [clock.now().getTime()] },
        packs: await writePacks(ports, history, copies),
      };
      const name = indexName(history.serial + 1, ids.next(), false);
      await files.createHidden(joinPath(folder, name), await encodeIndex(ports, [added, ...parts]));
      history.apply(added);
      history.indexes.add(name);
      history.serial++;
      history.unsaved.splice(0, parts.length);
      for (const hash of copies.keys()) history.loose.delete(hash);
    }
    for (const name of journals) {
      await files.removeHidden(joinPath(folder, name));
      history.journals.delete(name);
    }
  });
}
