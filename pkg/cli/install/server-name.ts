import { sha256Hex } from '../../../src/core/base/hash';
import { withoutAccents } from '../../../src/core/base/text/normalize';

export const SERVER_PREFIX = 'signoff-';

/** Clients put the server's name before each tool's, and models take only 64 ASCII characters for both. */
const MAX_SLUG = 20;

/** The names that a vault's server may have, the better first. Only the last tells all vaults apart. */
export function serverNames(vault: string): string[] {
  const folder = vault.split(/[\\/]/).at(-1) ?? '';
  const words = withoutAccents(folder)
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const slug = words?.join('-').slice(0, MAX_SLUG).replace(/-$/, '') ?? 'vault';
  return [SERVER_PREFIX + slug, `${SERVER_PREFIX}${slug}-${sha256Hex(vault).slice(0, 6)}`];
}
