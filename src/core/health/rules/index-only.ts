import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { unlinkedNotes } from './unlinked-notes';

/** Reports notes that only an index links to. That does not show a note to be in use, but it is all that most vaults ask. */
export const indexOnly: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  return unlinkedNotes(state, notes, { inIndex: true }).map(({ path }) => {
    const message = state.t.health.indexOnly([...(state.inbound.get(path)?.indexes ?? [])].sort()[0] ?? '');
    return { severity: 'info', path, message, cause: message, minor: true, fixes: [{ kind: 'archive' }] };
  });
}
