import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { SignoffError } from '../../../src/core/base/errors';
import { decodeText, decodeUtf8, toUtf8, withoutBom } from '../../../src/core/base/text/decode';
import { MAX_WRITE_MEGABYTES } from '../../../src/core/writes/check-content';
import { fileError } from '../../node/file-errors';
import type { Terminal } from '../terminal';

/** UTF-16 takes twice the room. */
const MAX_INPUT_BYTES = 2 * MAX_WRITE_MEGABYTES * 2 ** 20;

/** Extends an operation's input by `--file`. */
export const FILE_FIELD = { file: z.string() };

/** A job, plan, report or handoff from what `--file` names. */
export async function readFileOption(
  terminal: Terminal,
  file: string,
): Promise<{ fileName: string; fileText: string }> {
  return { fileName: nameOfInput(file), fileText: decodeText(await readBytes(terminal, file)) };
}

/** Text for a note. Invalid bytes are refused, since garbled text would be written into the vault. */
export async function readTextOption(terminal: Terminal, file: string): Promise<string> {
  const text = decodeUtf8(toUtf8(await readBytes(terminal, file)));
  if (text !== null) return withoutBom(text);
  throw new SignoffError('invalid-input', (t) => t.input.inFile(nameOfInput(file), t.records.notText));
}

function nameOfInput(file: string): string {
  return file === '-' ? 'standard input' : file;
}

/** Stops reading past any limit that the core has, so that a runaway pipe cannot fill the memory. */
async function readBytes(terminal: Terminal, file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-'
      ? terminal.stdin
      : createReadStream(resolve(terminal.cwd(), file))) {
      chunks.push(chunk as Buffer);
      if ((size += (chunk as Buffer).length) > MAX_INPUT_BYTES) break;
    }
  } catch (error) {
    throw new SignoffError('invalid-input', fileError(file, error).phrase);
  }
  if (size <= MAX_INPUT_BYTES) return Buffer.concat(chunks);
  throw new SignoffError('refused', (t) => t.changes.tooLarge(nameOfInput(file), MAX_WRITE_MEGABYTES));
}
