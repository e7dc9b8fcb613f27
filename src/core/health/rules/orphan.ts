import type { Finding } from '../finding';
import { unlinkedNotes } from '../unlinked-notes';
import type { KnownNote, VaultState } from '../vault-state';

export function orphan(state: VaultState, notes: readonly KnownNote[]): Finding[] {
  return unlinkedNotes(state, notes, { inIndex: false }).map((path) => ({
    rule: 'orphan',
    severity: 'info',
    path,
    message: state.t.health.orphan,
    remedies: [{ kind: 'archive' }],
  }));
}
