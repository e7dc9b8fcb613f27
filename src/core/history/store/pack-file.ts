import { unzipSync, Zip, ZipPassThrough } from 'fflate';
import { extensionOf, isTextFile, joinPath } from '../../base/paths';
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
/** A zip file counts its entries in 16 bits. */
const MOST_COPIES = 50_000;
const SLICE_BYTES = 2 ** 18;
const COPY_NAME = /\/([\d-]{10})T(\d\d)(\d\d)(\d\d)Z ([\da-f]{16})(?:\.[^/]*)?$/;
const PACK_NAME = /^([\d-]{10})T\d{6}Z-\w+\.zip\.gz$/;

export type Copies = ReadonlyMap<string, LooseCopy>;

/** When a pack was written, to the day. It is undefined for another kind of file. */
export function timeOfPack(name: string): number | undefined {
  const day = PACK_NAME.exec(name)?.[1];
  return day === undefined ? undefined : Date.parse(day);
}

export function sizesIn({ copies }: Pack): [hash: string, size: number][] {
  return copies.split(' ').map((copy) => [copy.slice(0, 16), Number(copy.slice(17))]);
}

export function bytesIn(packs: Iterable<Pack>): number {
  return [...packs].reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Attachments are compressed already, so they get packs of their own in which that is not tried again. */
export async function writePacks(ports: Ports, history: History, copies: Copies): Promise<Pack[]> {
  const packs = [];
  for (const areText of [true, false]) {
    const ofKind = [...copies].filter(([, { path }]) => isTextFile(path) === areText);
    for (let start = 0; start < ofKind.length; start += MOST_COPIES) {
      const chosen = ofKind.slice(start, start + MOST_COPIES);
      const bytes = await ports.codec.gzip(await zipped(ports, chosen), areText ? 1 : 0);
      const name = `${compactTime(ports.clock.now().getTime())}-${ports.ids.next()}.zip.gz`;
      await ports.files.createHidden(joinPath(historyFolder(history.replica.id), name), bytes);
      const listed = chosen.map(([hash, copy]) => `${hash}:${copy.bytes.length}`);
      packs.push({ name, bytes: bytes.length, copies: listed.join(' ') });
    }
  }
  return packs;
}

async function zipped({ pace }: Ports, copies: readonly [string, LooseCopy][]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  // A zip file can hold only the years from 1980 to 2099. Unless it says that it comes from Unix, `unzip` takes its names
  // for DOS's and garbles all but ASCII.
  const attributes = { mtime: new Date(2020, 0), os: 3, attrs: 0o100600 << 16 };
  for (const [hash, { path, at, bytes }] of copies) {
    const name = `${path}/${compactTime(at)} ${hash}.${extensionOf(path) || 'txt'}`;
    const file = Object.assign(new ZipPassThrough(name), attributes);
    zip.add(file);
    for (let start = 0; start === 0 || start < bytes.length; start += SLICE_BYTES) {
      file.push(bytes.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= bytes.length);
      await pace?.();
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

/** Gives null for a pack that is gone, and undefined for a damaged one. */
export async function readPack(
  { files, codec }: Ports,
  { replica }: History,
  name: string,
): Promise<Copies | null | undefined> {
  const bytes = await files.readHidden(joinPath(historyFolder(replica.id), name));
  if (!bytes) return null;
  const entries = await codec
    .gunzip(bytes)
    .then(unzipSync)
    .catch(() => undefined);
  if (!entries) return undefined;
  const copies = new Map<string, LooseCopy>();
  for (const [entry, content] of Object.entries(entries)) {
    const found = COPY_NAME.exec(entry);
    const [, day, hours, minutes, seconds, hash = ''] = found ?? [];
    const at = Date.parse(`${day}T${hours}:${minutes}:${seconds}Z`);
    if (found) copies.set(hash, { path: entry.slice(0, found.index), at, bytes: content });
  }
  return copies;
}
