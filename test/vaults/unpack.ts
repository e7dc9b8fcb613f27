import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder, vaultAt } from '../support/vault';

export const VAULTS = ['garden', 'kepano', 'llm-wiki', 'tasks-demo'];

/** A copy of one public vault, from the folder of archives that `npm run check:vaults` was given. */
export function unpack(name) {
  const folder = scratchFolder();
  execFileSync('tar', ['-xzf', join(process.env.VAULT_ARCHIVES, `${name}.tar.gz`), '-C', folder]);
  return vaultAt(join(folder, name, 'vault'));
}
