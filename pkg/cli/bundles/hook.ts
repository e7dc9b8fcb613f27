// The first step of every hook. Most tool calls concern no vault, and end here without loading the core.
import { readSync } from 'node:fs';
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
