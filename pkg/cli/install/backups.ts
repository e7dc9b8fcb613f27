import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256Hex, textHash } from '../../../src/core/base/hash';
import { decodeText } from '../../../src/core/base/text/decode';

/** Not beside the config, whose folder may be in a public repository of dotfiles. Answers the copy's path. */
export function backUp(state: string, file: string, text: string): string {
  const folder = backupFolder(state, file);
  const copy = join(folder, `${textHash(text)}.bak`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!existsSync(copy)) writeFileSync(copy, text, { mode: statSync(file).mode & 0o600 });
  return copy;
}

/** Backups hold keys, so they go once the file is as it was in one of them, or is gone again. */
export function dropNeedlessBackups(state: string, file: string): boolean {
  const folder = backupFolder(state, file);
  const isRestored = () => readdirSync(folder).includes(`${textHash(decodeText(readFileSync(file)))}.bak`);
  if (!existsSync(folder) || (existsSync(file) && !isRestored())) return false;
  rmSync(folder, { recursive: true });
  return true;
}

function backupFolder(state: string, file: string): string {
  return join(state, 'backups', `${basename(file).replace(/^\./, '')}-${sha256Hex(file).slice(0, 8)}`);
}
