import { isMarkdown } from '../../base/paths';
import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { archiveFix, reasonToKeep } from './archivable';

/** Enough for a BOM and a few blank lines. A longer note is not read. */
const MOST_BLANK_BYTES = 8;

/** Reports notes with neither text nor properties. */
export const emptyNote: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const { health } = state.t;
  const findings: RuleFinding[] = [];
  for (const { note, kind } of notes) {
    const { path, traits } = note;
    if (!traits || traits.size > MOST_BLANK_BYTES || !isMarkdown(path)) continue;
    // These are made before there is anything to put in them.
    if (kind === 'daily' || kind === 'templates' || kind === 'scratch' || reasonToKeep(state, path)) continue;
    if (traits.size > 0 && (await state.read(path))?.trim() !== '') continue;
    findings.push({
      severity: 'info',
      path,
      message: health.empty,
      // One that was never more than a name, and that nothing leads to, is a reminder to write it.
      minor: !state.inbound.has(path) && !state.witnessed['empty-note']?.has(path),
      cause: health.causes.emptyNotes,
      fixes: archiveFix(state, path),
    });
  }
  return findings;
}
