import type { Ports } from '../../vault/ports';
import type { Pack } from './format';
import type { History, LooseCopy } from './history';
import { PACK_BYTES, readPack, sizesIn, timeOfPack, writePacks } from './pack-file';

const SMALL_PACK_BYTES = PACK_BYTES / 16;

/** The versions that stay, each with a path that has had it. A version from 0.2.0's undo notes has none. */
export type Wanted = ReadonlyMap<string, string | undefined>;

export interface Repacking {
  readonly wanted: Wanted;
  /** Packs from before this time must hold nothing that is not wanted. */
  readonly cleanBefore: number;
  /** Packs that no index file names. One may be about to be, or may have been named by a file that is lost. */
  readonly strays: readonly string[];
  readonly drops?: (path: string) => boolean;
}

export interface Repacked {
  readonly kept: readonly Pack[];
  readonly written: readonly Pack[];
  /** The names of the packs that are to be removed once nothing points to them. */
  readonly obsolete: readonly string[];
  /** Set if a pack went meanwhile, because the other program is at the same work. */
  readonly isOvertaken?: boolean;
}

/** Copies what is wanted of small and worn packs into new ones, with whatever only a stray pack still has. */
export async function repack(ports: Ports, history: History, repacking: Repacking): Promise<Repacked> {
  const { wanted, strays, drops } = repacking;
  const all = [...history.packs.values()];
  // Only reading a pack shows under which names its copies are stored.
  const worn: Pack[] = [];
  for (const pack of all) {
    if (drops !== undefined || isWorn(history, pack, repacking)) worn.push(pack);
    await ports.pace?.();
  }
  const sound = all.filter((pack) => !worn.includes(pack));
  await checkOne(ports, history, sound);
  const kept = sound.filter(({ name }) => history.packs.has(name));

  const placed = new Set<string>();
  for (const pack of kept) {
    for (const [hash] of sizesIn(pack)) placed.add(hash);
    await ports.pace?.();
  }
  const [written, obsolete]: [Pack[], string[]] = [[], []];
  let [batch, batchBytes] = [new Map<string, LooseCopy>(), 0];
  const flush = async () => {
    written.push(...(await writePacks(ports, history, batch)));
    [batch, batchBytes] = [new Map<string, LooseCopy>(), 0];
  };
  for (const name of [...worn.map((pack) => pack.name), ...strays]) {
    const isStray = strays.includes(name);
    const copies = await readPack(ports, history, name);
    if (copies === null && !isStray) return { kept, written, obsolete, isOvertaken: true };
    if (!copies && !isStray) history.damaged.add(name);
    for (const [hash, copy] of copies ?? []) {
      const path = drops?.(copy.path) ? wanted.get(hash) : copy.path;
      if (!wanted.has(hash) || placed.has(hash) || path === undefined) continue;
      // The plugin's codec does not check a pack's checksum.
      if ((await ports.codec.hash(copy.bytes)) !== hash) {
        if (!isStray) history.damaged.add(name);
        continue;
      }
      placed.add(hash);
      batch.set(hash, { ...copy, path });
      batchBytes += copy.bytes.length;
    }
    const mayHoldDropped =
      drops && (!copies || [...copies].some(([hash, { path }]) => !wanted.has(hash) || drops(path)));
    if (!isStray || mayHoldDropped) obsolete.push(name);
    if (batchBytes >= PACK_BYTES) await flush();
  }
  await flush();
  return { kept, written, obsolete };
}

function isWorn(history: History, pack: Pack, { wanted, cleanBefore }: Repacking): boolean {
  if (pack.bytes < SMALL_PACK_BYTES) return true;
  const copies = sizesIn(pack);
  const unused = copies.filter(([hash]) => !wanted.has(hash) || history.packOf(hash) !== pack);
  const sum = (list: typeof copies) => list.reduce((total, [, size]) => total + size, 0);
  return (timeOfPack(pack.name) ?? 0) < cleanBefore ? unused.length > 0 : sum(unused) > sum(copies) / 2;
}

/** One sound pack is read each time, so that damage is found before a copy is needed. */
async function checkOne(ports: Ports, history: History, packs: readonly Pack[]): Promise<void> {
  const pack = packs[Math.floor(Math.random() * packs.length)];
  if (pack && (await readPack(ports, history, pack.name)) === undefined) history.losePack(pack.name);
}
