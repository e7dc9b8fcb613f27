import { extensionOf } from '../../base/paths';
import type { ClassifiedNote } from '../links/inbound-links';
import type { LikelyTarget } from '../links/unresolved-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** The extensions of attachments. They are listed, because a note may well be called "Node.js" or "v1.2". */
const ATTACHMENT =
  /^(?:png|jpe?g|gif|bmp|svg|webp|avif|heic|mp3|wav|m4a|ogg|flac|3gp|mp4|webm|ogv|mov|mkv|pdf|epub|docx?|xlsx?|pptx?|csv|zip|canvas|base)$/;

/** Reports links that lead to no file, with the file that was probably meant. */
export const brokenLink: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  const { isDeadLink, likelyTargetOf } = state;
  const findings: RuleFinding[] = [];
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
): RuleFinding {
  const isAttachment = ATTACHMENT.test(extensionOf(subject));
  const describe = isAttachment ? t.health.missingAttachment : t.health.missingNote;
  if (!likely) {
    const severity = isAttachment ? 'warning' : 'info';
    return { severity, path, subject, message: describe(subject), fixes: [] };
  }
  return {
    severity: 'warning',
    path,
    subject,
    message: (likely.isAlias ? t.health.onlyAnAlias : describe)(subject, likely.path),
    suggestion: likely.path,
    fixes: [{ kind: 'open', path: likely.path }],
  };
}
