import { createInterface } from 'node:readline';
import type { Terminal } from '../terminal';

/** Longer than the gap in a doubled key press, or between the repeats of a held key. */
const REPEAT_DELAY = 400;
/** In raw mode, Ctrl+C and Ctrl+D arrive as these characters. */
const BREAKS = ['\x03', '\x04'];

/**
 * Throws away what is typed until the keyboard has been still for a moment, so that no key meant for an earlier
 * question answers the next. False when the person breaks off.
 */
export function dropTypedAhead({ stdin, repeatDelay = REPEAT_DELAY }: Terminal): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (goesOn: boolean) => {
      clearTimeout(timer);
      stdin.off('data', onData).pause();
      stdin.setRawMode?.(false);
      resolve(goesOn);
    };
    const onData = (keys: Buffer | string) =>
      BREAKS.some((key) => keys.includes(key)) ? finish(false) : timer.refresh();
    const timer = setTimeout(() => finish(true), repeatDelay);
    // Otherwise the terminal holds back a line that has no Enter yet, and the next Enter would send it.
    stdin.setRawMode?.(true);
    stdin.on('data', onData).resume();
  });
}

/** Reads one line. Null at the end of the input. */
export async function readLine({ stdin }: Terminal): Promise<string | null> {
  if (stdin.readableEnded) return null;
  const reader = createInterface({ input: stdin });
  const answer = await reader[Symbol.asyncIterator]().next();
  // A stream that is still being read would keep the process alive.
  reader.close();
  return answer.done ? null : answer.value.trim();
}
