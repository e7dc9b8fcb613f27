import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from '../../src/core/base/text/decode';

/** Enough that a private key among the last lines is still seen whole, and so redacted. */
const KEPT_BYTES = 16_384;

/** Gives a function that reads the end of what has been added to stdout and stderr since, where they are regular files. */
export function watchOutputFiles(): () => string {
  const files = [1, 2]
    .map((descriptor) => ({ descriptor, stats: fstatSync(descriptor) }))
    .filter(({ stats }) => stats.isFile())
    .filter(
      ({ stats: { dev, ino } }, at, all) =>
        at === all.findIndex(({ stats }) => stats.dev === dev && stats.ino === ino),
    );
  return () => files.map(({ descriptor, stats }) => addedTo(descriptor, stats.size)).join('\n');
}

function addedTo(descriptor: number, sizeBefore: number): string {
  let reader: number | undefined;
  try {
    // A shell opens it for writing only. Linux opens the file anew by this name, and other systems refuse.
    reader = openSync(`/dev/fd/${descriptor}`, 'r');
    const { size } = fstatSync(reader);
    const wasEmptied = size < sizeBefore;
    const start = Math.max(wasEmptied ? 0 : sizeBefore, size - KEPT_BYTES);
    const bytes = Buffer.alloc(size - start);
    return decodeText(bytes.subarray(0, readSync(reader, bytes, 0, bytes.length, start)));
  } catch {
    return '';
  } finally {
    if (reader !== undefined) closeSync(reader);
  }
}
