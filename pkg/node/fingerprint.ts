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
  const hidden = ['history', 'paused'].map((name) =>
    orNothing(() => readdirSync(join(root, HIDDEN_FOLDER, name))),
  );
  return createHash('sha256')
    .update([...files.keys(), ...folders, JSON.stringify(hidden)].join('\n'))
    .update(numbers)
    .digest('base64');
}
