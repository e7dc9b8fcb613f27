import type { Phrase } from '../../../locales/catalogue';
import { isControlFile } from '../../vault/config/write-rule';
import type { Remedy } from '../finding';
import type { VaultState } from '../vault-state';

/** Why a note must stay where it is, if it must: agents would go on looking for it there. */
export function reasonToKeep({ control, named }: VaultState, path: string): Phrase | undefined {
  if (isControlFile(control, path)) return (t) => t.health.keptAsControlFile(path);
  const namedIn = named.get(path);
  return namedIn === undefined ? undefined : (t) => t.health.keptAsNamed(path, namedIn);
}

export function archiveRemedy(state: VaultState, path: string): Remedy[] {
  return reasonToKeep(state, path) ? [] : [{ kind: 'archive' }];
}
