import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { readWhole } from './read-whole';

/** Programs save a file by emptying it and writing blocks of this size, so a half-saved file has a multiple of it. */
const BLOCK_BYTES = 4096;
const SETTLED_AFTER_MS = 250;
const LOOK_EVERY_MS = 10;
const MOST_LOOKS = 200;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits for a file that looks as if another program were in the middle of saving it. */
export async function readSettled(file: string): Promise<Buffer> {
  for (let looks = 0; ; looks++) {
    const bytes = readWhole(file);
    if ((bytes.length % BLOCK_BYTES !== 0 && isUtf8(bytes)) || looks === MOST_LOOKS) return bytes;
    if (Math.abs(Date.now() - statSync(file).mtimeMs) > SETTLED_AFTER_MS) return bytes;
    await pause(LOOK_EVERY_MS);
  }
}
