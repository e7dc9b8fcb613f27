import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HIDDEN_FOLDER, type Scan } from '../../src/core/vault/ports';
import { orNothing } from './file-errors';

/**
 * Gives a hash that is the same for two scans only if no file changed between them. It is undefined if a file is so fresh
 * that its next change might leave its times as they are.
 */
export function fingerprintOfFiles({ files, folders, locked = [] }: Scan): string | undefined {
  const numbers = new Float64Array(files.size * 3);
  let at = 0;
  for (const { size, modifiedAt, changedAt } of files.values()) {
    if (!changedAt) return undefined;
    numbers[at++] = size;
    numbers[at++] = modifiedAt;
    numbers[at++] = changedAt;
  }
  return createHash('sha256')
    .update([...files.keys(), ...folders, ...locked].join('\n'))
    .update(numbers)
    .digest('base64');
}

/** Also differs once a pause has begun or ended, or the history was deleted. */
export function fingerprintOf(root: string, scan: Scan): string | undefined {
  const ofFiles = fingerprintOfFiles(scan);
  return ofFiles && JSON.stringify([ofFiles, namesIn(root, 'history'), namesIn(root, 'paused')]);
}

/** Differs once a program has added to a history, or one of its files is lost. */
export function fingerprintOfHistory(root: string): string {
  const names = namesIn(root, 'history').map((replica) => namesIn(root, join('history', replica)));
  return createHash('sha256').update(JSON.stringify(names)).digest('base64');
}

function namesIn(root: string, hiddenFolder: string): string[] {
  return orNothing(() => readdirSync(join(root, HIDDEN_FOLDER, hiddenFolder))) ?? [];
}
