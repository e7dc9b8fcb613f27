import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { causeOf } from '../../src/core/base/errors';
import { findSecrets, type Secret } from '../../src/core/base/secrets/find-secrets';
import { mayHoldSecret } from '../../src/core/base/secrets/may-hold-secret';
import { decodeText, hasBom } from '../../src/core/base/text/decode';
import { outlineOf, type Outline } from '../../src/core/markdown/encoded-text';
import { notes } from '../../src/locales/en/notes';
import { isMissing } from './file-errors';

/** A larger note is reported as damaged instead of read. */
export const MAX_NOTE_MEGABYTES = 16;
const USUAL_NOTE_BYTES = 2 ** 18;
const CANVAS = /\.canvas$/i;

/** Plain data, so that it can come from another thread. */
export interface Scan {
  /** The whole text for a canvas or a note with a BOM, and empty after a failure. */
  readonly content: Outline | string;
  readonly secrets?: readonly Secret[];
  readonly failure?: { readonly cause: string; readonly isGone: boolean };
}

/** Is given where the notes and canvases are stored, and answers their scans in that order. */
export type Scanner = (stored: readonly string[]) => Iterable<Scan>;

const buffer = Buffer.allocUnsafe(USUAL_NOTE_BYTES);

export function* scanAlone(stored: readonly string[]): Iterable<Scan> {
  for (const file of stored) yield scanFile(file);
}

/** Reads synchronously, which for thousands of small files is several times faster than promises. */
export function scanFile(stored: string): Scan {
  try {
    const file = readContent(stored);
    const bytes = file.toString('latin1');
    const decode = (start: number, end: number) => file.toString('utf8', start, end);
    const content = CANVAS.test(stored) || hasBom(file) ? decodeText(file) : outlineOf({ bytes, decode });
    return mayHoldSecret(bytes) ? { content, secrets: findSecrets(decodeText(file)) } : { content };
  } catch (error) {
    return { content: '', failure: { cause: causeOf(error), isGone: isMissing(error) } };
  }
}

/** Only a note that overflows the buffer is asked for its size, which saves the others a system call. */
function readContent(stored: string): Buffer {
  const descriptor = openSync(stored, 'r');
  try {
    for (let length = 0; length < buffer.length;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) return buffer.subarray(0, length);
      length += count;
    }
    if (fstatSync(descriptor).size <= MAX_NOTE_MEGABYTES * 2 ** 20) return readFileSync(stored);
    throw new Error(notes.tooLarge(MAX_NOTE_MEGABYTES));
  } finally {
    closeSync(descriptor);
  }
}
