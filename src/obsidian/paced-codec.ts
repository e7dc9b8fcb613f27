import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { Gunzip, Gzip } from 'fflate';
import type { Codec } from '../core/vault/ports';

/** So many bytes take a few milliseconds to compress on a phone. */
const SLICE_BYTES = 2 ** 15;

/** Works a slice at a time, and lets `pace` give the app its turn in between. */
export function pacedCodec(pace: () => Promise<void> | undefined): Codec {
  const feed = async (bytes: Uint8Array, take: (slice: Uint8Array, isLast: boolean) => unknown) => {
    for (let at = 0; at === 0 || at < bytes.length; at += SLICE_BYTES) {
      take(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
      await pace();
    }
  };
  const through = async (stream: Gzip | Gunzip, bytes: Uint8Array) => {
    const parts: Uint8Array[] = [];
    stream.ondata = (part) => void parts.push(part);
    await feed(bytes, (slice, isLast) => stream.push(slice, isLast));
    return concatBytes(...parts);
  };
  return {
    async hash(bytes) {
      const hash = sha256.create();
      await feed(bytes, (slice) => hash.update(slice));
      return bytesToHex(hash.digest()).slice(0, 16);
    },
    gzip: (bytes, level) => through(new Gzip({ level }), bytes),
    gunzip: (bytes) => through(new Gunzip(), bytes),
  };
}
