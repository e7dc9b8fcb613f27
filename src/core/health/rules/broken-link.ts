import { extensionOf } from '../../base/vault/paths';
import type { Finding } from '../finding';
import type { LikelyTarget } from '../likely-target';
import type { KnownNote, VaultState } from '../vault-state';

/** A list, because a note may well be called "Node.js" or "v1.2". */
const ATTACHMENT =
  /^(?:png|jpe?g|gif|bmp|svg|webp|avif|heic|mp3|wav|m4a|ogg|flac|3gp|mp4|webm|ogv|mov|mkv|pdf|epub|docx?|xlsx?|pptx?|csv|zip|canvas|base)$/;

export function brokenLink(state: VaultState, notes: readonly KnownNote[]): Finding[] {
  const { isDeadLink, likelyTargetOf } = state;
  const findings: Finding[] = [];
  for (const { note, kind } of notes) {
    // The links of AGENTS.md are for `stale-instruction` to judge.
    if (kind === 'templates' || note.path === state.control.instructions?.path) continue;
    for (const target in note.unresolved) {
      if (!isDeadLink(target, note.path)) continue;
      const likely = likelyTargetOf(target);
      findings.push(findingFor(state, note.path, target, likely?.path === note.path ? undefined : likely));
    }
  }
  return findings;
}

/** A link to a note that is yet to be written is everyday Obsidian, so by itself it is no warning. */
function findingFor(
  { t }: VaultState,
  path: string,
  subject: string,
  likely: LikelyTarget | undefined,
): Finding {
  const isAttachment = ATTACHMENT.test(extensionOf(subject));
  const describe = isAttachment ? t.health.missingAttachment : t.health.missingNote;
  const rule = 'broken-link';
  if (!likely) {
    const severity = isAttachment ? 'warning' : 'info';
    return { rule, severity, path, subject, message: describe(subject), remedies: [] };
  }
  return {
    rule,
    severity: 'warning',
    path,
    subject,
    message: (likely.isAlias ? t.health.onlyAnAlias : describe)(subject, likely.path),
    suggestion: likely.path,
    remedies: [{ kind: 'open', path: likely.path }],
  };
}
