import { createContext, Script } from 'node:vm';
import { causeOf } from '../../src/core/base/errors';
import { rethrowCrash } from './target';

const FACTOR = 8;
/** Linear work gives about 8, and quadratic work 64. Between them lies what caches and the collector add. */
const WORST_RATIO = 24;
/** Below this, a ratio is noise. */
const NOTICEABLE_MS = 25;
const GIVE_UP_MS = 15_000;

/** Only a script can be stopped in the middle of a regular expression. */
const stoppable = { script: new Script('work()'), context: createContext({}) };

type Read = (text: string) => unknown;

/** What is wrong with reading `length` characters, beside an eighth as many; undefined when nothing is. */
export async function growthFault(
  read: Read,
  textOf: (length: number) => string,
  length: number,
): Promise<string | undefined> {
  try {
    // Work that a limit caps, such as a diff's, grows fast only until it reaches the cap. So a longer text decides.
    return (await steepness(read, textOf, length)) && (await steepness(read, textOf, length * FACTOR));
  } catch (error) {
    return causeOf(error).slice(0, 200);
  }
}

async function steepness(read: Read, textOf: (length: number) => string, length: number) {
  const long = textOf(length);
  let [shortMs, longMs] = [Infinity, Infinity];
  // The best of three, since a first call also pays for compiling.
  for (let round = 0; round < 3; round++) {
    longMs = Math.min(longMs, await cpuTimeOf(read, long));
    if (longMs < NOTICEABLE_MS) return undefined;
    shortMs = Math.min(shortMs, await cpuTimeOf(read, textOf(length / FACTOR)));
    if (longMs / shortMs <= WORST_RATIO) return undefined;
  }
  return `${FACTOR} times the text took ${Math.round(longMs / shortMs)} times as long (${Math.round(longMs)} ms)`;
}

async function cpuTimeOf(read: Read, text: string): Promise<number> {
  const start = process.cpuUsage();
  try {
    stoppable.context.work = () => read(text);
    await stoppable.script.runInContext(stoppable.context, { timeout: GIVE_UP_MS });
  } catch (error) {
    rethrowCrash(error);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
