import { extensionOf, nameOf, parentOf } from '../../base/paths';
import { isCanvas } from '../../markdown/canvas';
import { linksInValue } from '../../markdown/links/property-links';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { breakKey } from '../links/broken-by-changes';
import type { ClassifiedNote } from '../links/inbound-links';
import { bookOf } from '../note-relations';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { isEntryPoint } from './unlinked-notes';

/** The extensions of attachments. They are listed, because a note may well be called "Node.js" or "v1.2". */
const ATTACHMENT =
  /^(?:png|jpe?g|gif|bmp|svg|webp|avif|heic|mp3|wav|m4a|ogg|flac|3gp|mp4|webm|ogv|mov|mkv|pdf|epub|docx?|xlsx?|pptx?|csv|zip|canvas|base)$/;
const DAY = /\d{4}-\d\d-\d\d/;

/** Reports links that lead to no file, with the file that was probably meant. */
export const brokenLink: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): RuleFinding[] {
  const findings: RuleFinding[] = [];
  for (const classified of notes) {
    const { note, kind } = classified;
    // The links of AGENTS.md are for `stale-instruction` to judge.
    if (kind === 'templates' || note.path === state.control.instructions?.path) continue;
    for (const target in note.unresolved)
      if (state.isDeadLink(target, note.path)) findings.push(findingFor(state, classified, target));
  }
  return findings;
}

function findingFor(state: VaultState, classified: ClassifiedNote, subject: string): RuleFinding {
  const { health } = state.t;
  const { path } = classified.note;
  const isAttachment = ATTACHMENT.test(extensionOf(subject));
  const describe = isAttachment ? health.missingAttachment : health.missingNote;
  const broken = state.breaks.get(breakKey(subject, path));
  const likely = likelyTarget(state, subject, broken?.movedTo);
  const common = { path, subject, set: broken?.set };

  if (likely && likely.path !== path) {
    // A file that was deleted may have a namesake that is something else.
    const isClear = likely.by === 'move' || (likely.by !== 'slip' && !broken);
    const mayEdit = classified.kind !== 'raw';
    return {
      severity: 'warning',
      ...common,
      message: (likely.by === 'alias' ? health.onlyAnAlias : describe)(subject, likely.path),
      suggestion: likely.path,
      cause: isClear ? health.causes.meantFor(likely.path) : describe(subject, likely.path),
      fixes: [
        ...(isClear && mayEdit ? [{ kind: 'relink', path: likely.path } as const] : []),
        { kind: 'open', path: likely.path },
      ],
    };
  }
  const message = describe(subject);
  if (broken)
    return { severity: 'warning', ...common, message, cause: health.causes.wasAt(broken.was), fixes: [] };
  if (isAttachment) {
    const cause = subject.includes('/')
      ? health.causes.filesMissingFrom(parentOf(subject))
      : health.causes.filesMissingFor(parentOf(path));
    return { severity: 'warning', ...common, message, cause, fixes: [] };
  }
  const book = bookOf(subject);
  const cause = book ? health.causes.missingBook(book) : message;
  return {
    severity: 'info',
    ...common,
    message,
    cause,
    minor: !isMissed(state, classified, subject),
    fixes: [],
  };
}

function likelyTarget({ index, likelyTargetOf }: VaultState, target: string, movedTo: string | undefined) {
  const isThere = movedTo !== undefined && (index.notes.has(movedTo) || index.files.includes(movedTo));
  return isThere ? ({ path: movedTo, by: 'move' } as const) : likelyTargetOf(target);
}

/** A link to a note that is yet to be written is everyday Obsidian. These are the signs that the note should be there. */
function isMissed({ relations }: VaultState, { note, kind }: ClassifiedNote, target: string): boolean {
  const { path, properties } = note;
  const leadsReaders =
    kind === 'index' ||
    isEntryPoint(path) ||
    isCanvas(path) ||
    (isInstructionFile(path) && !path.includes('/'));
  // In a property, a link that many notes have serves as a tag.
  const isTag = () => linksInValue(properties).some((link) => link.target === target);
  return leadsReaders || DAY.test(nameOf(target)) || (relations.isMissedByMany(target) && !isTag());
}
