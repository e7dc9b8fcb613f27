import type { Phrase } from '../../../locales/catalogue';
import { isControlFile } from '../../vault/config/rights';
import type { Fix } from '../finding';
import type { VaultState } from '../vault-state';

/**
 * Returns the reason why a note must not be archived, if there is one: agents would go on looking for it where it is.
 */
export function reasonToKeep({ control, named }: VaultState, path: string): Phrase | undefined {
  if (isControlFile(control, path)) return (t) => t.health.keptAsControlFile(path);
  const namedIn = named.get(path);
  return namedIn === undefined ? undefined : (t) => t.health.keptAsNamed(path, namedIn);
}

export function archiveFix(state: VaultState, path: string): Fix[] {
  return reasonToKeep(state, path) ? [] : [{ kind: 'archive' }];
}
