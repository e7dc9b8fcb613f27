import type { Finding } from '../finding';
import { unlinkedNotes } from '../unlinked-notes';
import type { KnownNote, VaultState } from '../vault-state';

/** An index lists every note, so a link from it does not show that a note is in use. */
export function indexOnly(state: VaultState, notes: readonly KnownNote[]): Finding[] {
  return unlinkedNotes(state, notes, { inIndex: true }).map((path) => ({
    rule: 'index-only',
    severity: 'info',
    path,
    message: state.t.health.indexOnly([...(state.inbound.get(path)?.indexes ?? [])].sort()[0] ?? ''),
    remedies: [{ kind: 'archive' }],
  }));
}
