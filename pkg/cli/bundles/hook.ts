// The first step of every hook. Most tool calls concern no vault, and end here without loading the core.
import { readSync } from 'node:fs';
import { MAX_READ_BYTES } from '../../../src/core/base/limits';
import { TooLargeError } from '../../node/read-whole';
import { runHook } from '../hooks/run-hook';

export function hookMain(args: readonly string[]): Promise<void> {
  return runHook(process, readInput, args);
}

/**
 * Setting up `process.stdin` takes several milliseconds, so it is used only for a non-blocking pipe, where `readSync`
 * fails.
 */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  const take = (chunk: Buffer) => {
    chunks.push(chunk);
    if ((length += chunk.length) > MAX_READ_BYTES) throw new TooLargeError('The tool call');
  };
  try {
    for (let size = 1; size > 0;) {
      const chunk = Buffer.allocUnsafe(2 ** 16);
      size = readSync(0, chunk);
      take(chunk.subarray(0, size));
    }
  } catch (error) {
    if (error instanceof TooLargeError) throw error;
    for await (const chunk of process.stdin) take(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString();
}
