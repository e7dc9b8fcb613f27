import type { Finding } from '../finding';
import { unlinkedNotes } from '../unlinked-notes';
import type { VaultState } from '../vault-state';

export function orphan(state: VaultState): Finding[] {
  return unlinkedNotes(state, { inIndex: false }).map((path) => ({
    rule: 'orphan',
    severity: 'info',
    path,
    message: state.t.health.orphan,
    remedies: [{ kind: 'archive' }],
  }));
}
