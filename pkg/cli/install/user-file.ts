import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { decodeUtf8 } from '../../../src/core/base/text/decode';
import { writeViaTempFile } from '../../node/atomic-write';
import { isMissing } from '../../node/file-errors';
import { whenFree } from '../../node/in-use';
import { Config } from './config/edit-config';
import { ConfigProblem, valueAt, type Key } from './config/format';

/** Null when there is no such file. */
export function readUserFile(file: string): string | null {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
  const text = decodeUtf8(bytes);
  if (text === null) throw new ConfigProblem('it is not UTF-8');
  return text;
}

export function readConfig(file: string): Config {
  return new Config(file, readUserFile(file));
}

/** One setting. Undefined also when the config cannot be read. */
export function settingIn(file: string, ...keys: Key[]): unknown {
  try {
    return valueAt(readConfig(file).data, keys);
  } catch {
    return undefined;
  }
}

/** Writes through a symlink and keeps the mode. A running client may have saved since `before` was read. */
export function replaceUserFile(
  file: string,
  before: string | null,
  after: string,
  modeIfNew?: number,
): void {
  const target = linkTarget(file);
  const like = statSync(target, { throwIfNoEntry: false });
  // A rename would replace a file that its owner has made read-only.
  if (like) accessSync(target, constants.W_OK);
  writeViaTempFile(target, after, like, (temporary) => {
    if (!like && modeIfNew) chmodSync(temporary, modeIfNew);
    whenFree(() => {
      if (readUserFile(file) !== before) throw new ConfigProblem('another program changed it just now');
      renameSync(temporary, target);
    });
  });
}

/** Where the bytes are, or will be: a link may lead to a file that does not exist yet. */
export function linkTarget(file: string): string {
  try {
    return realpathSync(file);
  } catch (error) {
    if (!isMissing(error)) throw error;
    const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? linkTarget(resolve(realpathSync(dirname(file)), readlinkSync(file))) : file;
  }
}
