import { memoizeWeakly } from '../../base/lazy';
import { decodeUtf8 } from '../../base/text/decode';
import type { Ports } from '../../vault/ports';
import type { History } from './history';
import { loadHistory } from './open-history';
import { PACK_BYTES, readPack, type Copies } from './pack-file';

const UNPACKED_BYTES = 6 * PACK_BYTES;

/** The packs that were read last, by name, the most recent at the end. */
const unpackedOf = memoizeWeakly<History, Map<string, { copies: Copies; size: number }>>(() => new Map());

export function releasePacks(history: History): void {
  unpackedOf(history).clear();
}

/** Gives undefined when no copy of that version is kept. */
export async function readCopy(
  ports: Ports,
  history: History,
  hash: string,
): Promise<Uint8Array | undefined> {
  const loose = history.loose.get(hash);
  const pack = loose ? undefined : history.packOf(hash);
  if (!pack) return loose?.bytes;
  const copies = await unpack(ports, history, pack.name);
  const bytes = copies?.get(hash)?.bytes;
  if (bytes && (await ports.codec.hash(bytes)) === hash) return bytes;
  if (copies === null) await followCompaction(ports, history, pack.name);
  else history.losePack(pack.name);
  // Another pack may have the same copy.
  return readCopy(ports, history, hash);
}

/** Gives undefined unless the copy is kept and is UTF-8 text. */
export async function readText(ports: Ports, history: History, hash: string): Promise<string | undefined> {
  const bytes = await readCopy(ports, history, hash);
  return bytes && !bytes.includes(0) ? (decodeUtf8(bytes) ?? undefined) : undefined;
}

async function unpack(ports: Ports, history: History, name: string): Promise<Copies | null | undefined> {
  const unpacked = unpackedOf(history);
  let found = unpacked.get(name);
  if (!found) {
    const copies = await readPack(ports, history, name);
    if (!copies) return copies;
    found = { copies, size: [...copies.values()].reduce((sum, { bytes }) => sum + bytes.length, 0) };
    let total = [...unpacked.values()].reduce((sum, { size }) => sum + size, found.size);
    for (const [other, { size }] of unpacked)
      if (total > UNPACKED_BYTES && unpacked.delete(other)) total -= size;
  }
  unpacked.delete(name);
  unpacked.set(name, found);
  return found.copies;
}

/** A pack that has gone since the history was read has most likely been repacked by the other program. */
async function followCompaction(ports: Ports, history: History, gone: string): Promise<void> {
  const latest = await loadHistory(ports, history.replica);
  if (latest.damaged.has(gone) || latest.packs.has(gone)) history.damaged.add(gone);
  history.apply({
    lostPacks: [...history.packs.keys()].filter((name) => name === gone || !latest.packs.has(name)),
    packs: [...latest.packs.values()].filter(({ name }) => !history.damaged.has(name)),
  });
}
