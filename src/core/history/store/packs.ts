import { unzipSync, Zip, ZipPassThrough } from 'fflate';
import { memoizeWeakly } from '../../base/lazy';
import { extensionOf, isTextFile, joinPath } from '../../base/paths';
import { decodeUtf8 } from '../../base/text/decode';
import type { Ports } from '../../vault/ports';
import { historyFolder } from '../../vault/replica';
import type { Pack } from './format';
import type { History, LooseCopy } from './history';

/*
 * A pack is a zip file that is gzipped as a whole: notes are too small to shrink much one by one. Each copy in it is
 * named `<path>/<time> <hash>.<extension>`, so that a person can find a note with ordinary tools.
 */

/** A pack is unpacked whole for any copy in it, which at this size is quick on a phone too. */
export const PACK_BYTES = 4 * 2 ** 20;
const UNPACKED_BYTES = 6 * PACK_BYTES;
const SLICE_BYTES = 2 ** 18;
const COPY_NAME = /\/([\d-]{10})T(\d\d)(\d\d)(\d\d)Z ([\da-f]{16})(?:\.[^/]*)?$/;
const PACK_NAME = /^([\d-]{10})T\d{6}Z-\w+\.zip\.gz/;

export type Copies = ReadonlyMap<string, LooseCopy>;

/** When a pack was written, to the day. It is undefined for another kind of file. */
export function timeOfPack(name: string): number | undefined {
  const day = PACK_NAME.exec(name)?.[1];
  return day === undefined ? undefined : Date.parse(day);
}

export function sizesIn({ copies }: Pack): [hash: string, size: number][] {
  return copies.split(' ').map((copy) => [copy.slice(0, 16), Number(copy.slice(17))]);
}

/** Attachments are compressed already, so they get a pack of their own in which that is not tried again. */
export async function writePacks(ports: Ports, history: History, copies: Copies): Promise<Pack[]> {
  const packs = [];
  for (const areText of [true, false]) {
    const chosen = [...copies].filter(([, { path }]) => isTextFile(path) === areText);
    if (chosen.length === 0) continue;
    const bytes = await ports.codec.gzip(await zipped(ports, chosen), areText ? 3 : 0);
    const name = `${compactTime(ports.clock.now().getTime())}-${ports.ids.next()}.zip.gz`;
    await ports.files.createHidden(joinPath(historyFolder(history.replica.id), name), bytes);
    const listed = chosen.map(([hash, copy]) => `${hash}:${copy.bytes.length}`);
    packs.push({ name, bytes: bytes.length, copies: listed.join(' ') });
  }
  return packs;
}

async function zipped({ progress }: Ports, copies: readonly [string, LooseCopy][]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  // A zip file can hold only the years from 1980 to 2099.
  const mtime = new Date(2020, 0);
  for (const [hash, { path, at, bytes }] of copies) {
    const name = `${path}/${compactTime(at)} ${hash}.${extensionOf(path) || 'txt'}`;
    const file = Object.assign(new ZipPassThrough(name), { mtime });
    zip.add(file);
    for (let start = 0; start === 0 || start < bytes.length; start += SLICE_BYTES) {
      file.push(bytes.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= bytes.length);
      await progress?.('copying', 1, 1);
    }
  }
  zip.end();
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

function compactTime(time: number): string {
  const year9999 = 253_402_300_799_000;
  return `${new Date(Math.min(Math.max(time, 0), year9999)).toISOString().slice(0, 19).replaceAll(':', '')}Z`;
}

/** Gives nothing for a pack that is missing or damaged, and records that, so that its copies are no longer promised. */
export async function readPack(ports: Ports, history: History, { name }: Pack): Promise<Copies> {
  const bytes = await ports.files.readHidden(joinPath(historyFolder(history.replica.id), name));
  const copies = new Map<string, LooseCopy>();
  try {
    for (const [entry, content] of Object.entries(
      unzipSync(await ports.codec.gunzip(bytes ?? new Uint8Array())),
    )) {
      const found = COPY_NAME.exec(entry);
      const [, day, hours, minutes, seconds, hash = ''] = found ?? [];
      const at = Date.parse(`${day}T${hours}:${minutes}:${seconds}Z`);
      if (found) copies.set(hash, { path: entry.slice(0, found.index), at, bytes: content });
    }
  } catch {
    losePack(history, name);
  }
  return copies;
}

function losePack(history: History, name: string): void {
  history.damaged.add(name);
  history.record({ lostPacks: [name] });
}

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
  const unpacked = unpackedOf(history);
  let found = unpacked.get(pack.name);
  if (!found) {
    const copies = await readPack(ports, history, pack);
    found = { copies, size: [...copies.values()].reduce((sum, { bytes }) => sum + bytes.length, 0) };
    let total = [...unpacked.values()].reduce((sum, { size }) => sum + size, found.size);
    for (const [name, { size }] of unpacked)
      if (total > UNPACKED_BYTES && unpacked.delete(name)) total -= size;
  }
  unpacked.delete(pack.name);
  unpacked.set(pack.name, found);
  const bytes = found.copies.get(hash)?.bytes;
  if (bytes && (await ports.codec.hash(bytes)) === hash) return bytes;
  // Another pack may have the same copy.
  losePack(history, pack.name);
  return readCopy(ports, history, hash);
}

/** Gives undefined unless the copy is kept and is UTF-8 text. */
export async function readText(ports: Ports, history: History, hash: string): Promise<string | undefined> {
  const bytes = await readCopy(ports, history, hash);
  return bytes && !bytes.includes(0) ? (decodeUtf8(bytes) ?? undefined) : undefined;
}
