import { ConfigProblem } from '../../pkg/cli/install/config/format';
import { SignoffError } from '../../src/core/base/errors';

/** One parser, and what to feed it. */
export interface Target {
  readonly name: string;
  /** The bits of its syntax. In a run of one, `№` counts up, and `№-` is the number before. */
  readonly pieces: readonly string[];
  /** Sound input with a `…` wherever other text may be put. */
  readonly frames: readonly string[];
  /** It may refuse, but never crash, and its time must grow no faster than the text. */
  readonly read: (text: string) => unknown;
  /** Throws unless what must hold for any two texts does. */
  readonly check?: (text: string, other: string) => void;
}

/** Lists of pieces and frames are written as one text, since they are many and short. */
export function list(...texts: string[]): string[] {
  return texts.flatMap((text) => text.split('¦'));
}

export function inFrame(frame: string, text: string): string {
  return frame.split('…').join(text);
}

/** Undefined after a refusal that names its cause. Any other error is a crash. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    return rethrowCrash(error);
  }
}

export function rethrowCrash(error: unknown): undefined {
  if (error instanceof SignoffError || error instanceof ConfigProblem) return undefined;
  throw error;
}
