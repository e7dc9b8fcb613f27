import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { MAX_READ_BYTES, MAX_READ_MEGABYTES } from '../../src/core/base/limits';

/** Not a `SignoffError`, because the first step of a hook must not load the catalogue. `fileError` turns it into one. */
export class TooLargeError extends Error {
  constructor(subject?: string) {
    super(`${subject ? `${subject} is larger` : 'Larger'} than ${MAX_READ_MEGABYTES} MB`);
  }
}

/** Reads a file, unless its size is past the limit. */
export function readWhole(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    if (fstatSync(descriptor).size > MAX_READ_BYTES) throw new TooLargeError();
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads as much of a file's end as the limit allows. */
export function readEnd(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.allocUnsafe(Math.min(size, MAX_READ_BYTES));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(descriptor);
  }
}
