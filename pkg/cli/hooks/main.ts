import { readSync } from 'node:fs';
import { runHook } from './run-hook';

/** `process.stdin` takes several milliseconds to set up, so it is only for a pipe that cannot be waited on. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0;) {
      const chunk = Buffer.allocUnsafe(2 ** 16);
      size = readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString();
}

void runHook(process, readInput);
