import type { Finding } from '../finding';
import { unlinkedNotes } from '../unlinked-notes';
import type { VaultState } from '../vault-state';

/** An index lists every note, so a link from it does not show that a note is in use. */
export function indexOnly(state: VaultState): Finding[] {
  return unlinkedNotes(state, { inIndex: true }).map((path) => ({
    rule: 'index-only',
    severity: 'info',
    path,
    message: state.t.health.indexOnly(state.inbound.get(path)?.index ?? ''),
    remedies: [{ kind: 'archive' }],
  }));
}
