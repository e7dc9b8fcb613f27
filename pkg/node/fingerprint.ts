import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HIDDEN_FOLDER, type Scan } from '../../src/core/vault/ports';
import { orNothing } from './file-errors';

/**
 * Gives a hash that is the same for two scans only if no file changed between them, no pause began or ended, and the
 * history was not deleted. It is undefined if a file is so fresh that its next change might leave its times as they are.
 */
export function fingerprintOf(root: string, { files, folders }: Scan): string | undefined {
  const numbers = new Float64Array(files.size * 3);
  let at = 0;
  for (const { size, modifiedAt, changedAt } of files.values()) {
    if (!changedAt) return undefined;
    numbers[at++] = size;
    numbers[at++] = modifiedAt;
    numbers[at++] = changedAt;
  }
  const hidden = ['history', 'paused'].map((name) => namesIn(root, name));
  return createHash('sha256')
    .update([...files.keys(), ...folders, JSON.stringify(hidden)].join('\n'))
    .update(numbers)
    .digest('base64');
}

/** The same for two moments only if no program added to a history between them, and none of its files was lost. */
export function historyFingerprintOf(root: string): string {
  const names = namesIn(root, 'history').map((replica) => namesIn(root, join('history', replica)));
  return createHash('sha256').update(JSON.stringify(names)).digest('base64');
}

function namesIn(root: string, hiddenFolder: string): string[] {
  return orNothing(() => readdirSync(join(root, HIDDEN_FOLDER, hiddenFolder))) ?? [];
}
