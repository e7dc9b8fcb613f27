import { closeSync, openSync, readSync } from 'node:fs';
import { quickHash } from '../../src/core/base/quick-hash';
import { findSecrets, mayHoldSecret, type Secret } from '../../src/core/base/secrets/find-secrets';
import { decodeText, hasBom } from '../../src/core/base/text/decode';
import { firstNumberedLine, mayHoldLineNumbers } from '../../src/core/markdown/artifacts/line-numbers';
import type { FileTraits } from '../../src/core/markdown/note-index';
import { outlineOf } from '../../src/core/markdown/outline';
import { contentsOf, contentsOfOutline, type Contents } from '../../src/core/markdown/read-note';
import { readWhole } from './read-whole';

const USUAL_NOTE_BYTES = 2 ** 18;
const SAMPLED_BYTES = 32;
const CANVAS = /\.canvas$/i;
const buffer = Buffer.allocUnsafe(USUAL_NOTE_BYTES);

/** What one note or canvas holds, whatever other files there are. */
export interface Scan extends Contents {
  readonly secrets: readonly Secret[];
  readonly traits: FileTraits;
}

/** Gives the text of the secrets too, so that a caller can tell whether the rest repeats one. */
export function scanFile(
  path: string,
  stored: string,
  size?: number,
): Scan & { readonly secretTexts: readonly string[] } {
  const file = readContent(stored, size);
  // Latin-1 gives one character for each byte, at a fraction of the cost of decoding.
  const bytes = file.toString('latin1');
  const decode = (start: number, end: number) => file.toString('utf8', start, end);
  const suspect = mayHoldSecret(bytes) ? decodeText(file) : '';
  const secrets = suspect ? findSecrets(suspect) : [];
  const { properties, targets, subpaths, damage } =
    CANVAS.test(path) || hasBom(file)
      ? contentsOf(path, decodeText(file))
      : contentsOfOutline(outlineOf({ bytes, decode }));
  const secretTexts = secrets.map(({ start, end }) => suspect.slice(start, end));
  const traits = {
    size: file.length,
    // It is cached, so nothing of a secret may go into it.
    fingerprint: secrets.length > 0 ? file.length : quickHash(bytes, Math.ceil(file.length / SAMPLED_BYTES)),
    // The first test cannot read UTF-16.
    numberedLine: hasBom(file) || mayHoldLineNumbers(bytes) ? firstNumberedLine(decodeText(file)) : undefined,
  };
  return { properties, targets, subpaths, damage, secrets, traits, secretTexts };
}

/**
 * Reads synchronously, which for thousands of small files is several times faster than promises. The next call
 * overwrites the bytes. Only a note that overflows the buffer is asked for its size, which saves the others a system call.
 */
function readContent(stored: string, size: number | undefined): Buffer {
  const descriptor = openSync(stored, 'r');
  try {
    for (let length = 0; length < buffer.length;) {
      const count = readSync(descriptor, buffer, length, buffer.length - length, null);
      length += count;
      // A read that stops short of the buffer's end, at the size expected, has found the end of the file.
      if (count === 0 || (length === size && length < buffer.length)) return buffer.subarray(0, length);
    }
    return readWhole(stored);
  } finally {
    closeSync(descriptor);
  }
}
