import { nameOf, parentOf } from '../../base/paths';
import { isCanvas } from '../../markdown/canvas';
import { linksInValue } from '../../markdown/links/property-links';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { isCommonName } from '../../vault/layout/likely-new-path';
import { isNamedAsOutput } from '../left-as-it-is';
import { hasFolder } from '../links/absent-places';
import { breakKey } from '../links/broken-by-changes';
import type { ClassifiedNote } from '../links/inbound-links';
import type { LikelyTarget } from '../links/unresolved-links';
import { wrongFolderOf } from '../links/wrong-folder';
import { bookOf, isAttachment } from '../note-relations';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { isEntryPoint } from './unlinked-notes';

const DAY = /\d{4}-\d\d-\d\d/;

type Meant = LikelyTarget | { readonly path: string; readonly by: 'move' };

/** Reports links that lead to no file, with the file that was probably meant. */
export const brokenLink: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const findings: RuleFinding[] = [];
  for (const classified of notes) {
    const { note, kind } = classified;
    // The links of AGENTS.md are for `stale-instruction` to judge.
    if (kind === 'templates' || note.path === state.control.instructions?.path) continue;
    for (const target in note.unresolved)
      if (state.isDeadLink(target, note.path)) findings.push(await findingFor(state, classified, target));
  }
  return findings;
}

async function findingFor(
  state: VaultState,
  classified: ClassifiedNote,
  subject: string,
): Promise<RuleFinding> {
  const { health } = state.t;
  const { path } = classified.note;
  const hasBackslashes = /\\[^\\/|]/.test(subject);
  const missing = isAttachment(subject) ? health.missingAttachment : health.missingNote;
  const describe = hasBackslashes ? health.hasBackslashes : missing;
  const broken = state.breaks.get(breakKey(subject, path));
  const likely = likelyTarget(state, subject, broken?.movedTo);
  const common = { path, subject, set: broken?.set };
  const ofBackslashes = hasBackslashes ? health.causes.backslashes : undefined;

  if (!broken && isOnSomeSite(state, subject)) {
    const cause = health.causes.onSomeSite;
    return { severity: 'info', ...common, message: describe(subject), cause, minor: true, fixes: [] };
  }
  if (likely && likely.path !== path) {
    // A file that was deleted may have a namesake that is something else.
    const isClear = likely.by === 'move' || ((likely.by === 'name' || likely.by === 'alias') && !broken);
    const mayEdit = classified.kind !== 'raw';
    return {
      severity: 'warning',
      ...common,
      message: (likely.by === 'alias' ? health.onlyAnAlias : describe)(subject, likely.path),
      suggestion: likely.path,
      minor: likely.by === 'words' && !broken && !leadsReaders(classified),
      cause:
        ofBackslashes ?? causeOfMisnaming(state, subject, likely, isClear) ?? describe(subject, likely.path),
      fixes: [
        ...(isClear && mayEdit ? [{ kind: 'relink', path: likely.path } as const] : []),
        { kind: 'open', path: likely.path },
      ],
    };
  }
  const message = describe(subject);
  if (broken)
    return { severity: 'warning', ...common, message, cause: health.causes.wasAt(broken.was), fixes: [] };
  if (isAttachment(subject)) {
    // Git, a sync service or a published copy may leave a whole folder or type of file out on purpose.
    const minor =
      state.absent.lacksFolderOf(subject, path) ||
      (state.absent.lacksTypeOf(subject) && state.relations.isMissedByMany(subject));
    return {
      severity: 'warning',
      ...common,
      message,
      cause: health.causes.attachmentsMissing,
      minor,
      fixes: [],
    };
  }
  const minor = !(await isMissed(state, classified, subject));
  const cause = ofBackslashes ?? missingCause(state, classified, subject) ?? message;
  return { severity: 'info', ...common, message, cause, minor, fixes: [] };
}

/** Gives what a link has in common with others whose file is there after all. */
function causeOfMisnaming(
  { t }: VaultState,
  target: string,
  { path, by }: Meant,
  isClear: boolean,
): string | undefined {
  const { causes } = t.health;
  if (!isClear) return by === 'slip' ? causes.slips : undefined;
  const folders = wrongFolderOf(target, path);
  // Only the history can tell one regrouping from another, and one click repairs them all.
  if (by !== 'move') return folders ? causes.elsewhere : causes.misnamed;
  return folders ? causes.wrongFolder(...folders) : causes.meantFor(path);
}

/** Gives what a missing note has in common with those that other notes link to. */
function missingCause(
  { t: { health }, relations, absent, isAmbiguous }: VaultState,
  source: ClassifiedNote,
  target: string,
): string | undefined {
  const isWanted = relations.isMissedByMany(target);
  if (leadsReaders(source) && !isWanted) return health.causes.missingFor(source.note.path);
  if (isAmbiguous(target) && !isCommonName(nameOf(target))) return health.causes.ambiguous;
  const folder = absent.folderOf(target);
  if (folder) return health.causes.folderAbsent(folder);
  const book = bookOf(target);
  if (book) return health.causes.missingBook(book);
  if (isWanted && !isOfADay(target)) return health.causes.wantedByMany;
  if (hasFolder(target)) return health.causes.filesMissingFrom(parentOf(target));
  return isOfADay(target) ? health.causes.datedNotesMissing : undefined;
}

/** A page that was saved from the web keeps links such as `/about`, which start at the root of its site. */
function isOnSomeSite({ index }: VaultState, target: string): boolean {
  const [root, top = ''] = target.split('/');
  return root === '' && !index.folders.includes(top);
}

function likelyTarget(
  { index, likelyTargetOf }: VaultState,
  target: string,
  movedTo: string | undefined,
): Meant | undefined {
  const isThere = movedTo !== undefined && (index.notes.has(movedTo) || index.files.includes(movedTo));
  return isThere ? { path: movedTo, by: 'move' } : likelyTargetOf(target);
}

/** A link to a note that is yet to be written is everyday Obsidian. These are the signs that the note should be there. */
async function isMissed(
  { relations, read }: VaultState,
  classified: ClassifiedNote,
  target: string,
): Promise<boolean> {
  const { path, properties } = classified.note;
  // In a property, a link that many notes have serves as a tag.
  const isTag = () => linksInValue(properties).some((link) => link.target === target);
  // A card shows a file that was there once, but a link in a card's text is like any other.
  const text = isCanvas(path) ? await read(path) : null;
  const isCard = text !== null && !['[[', ']('].some((start) => text.includes(start + target));
  return (
    leadsReaders(classified) || isCard || isOfADay(target) || (relations.isMissedByMany(target) && !isTag())
  );
}

/** Old reports are cleared away on purpose. */
function isOfADay(target: string): boolean {
  return DAY.test(nameOf(target)) && !isNamedAsOutput(target);
}

function leadsReaders({ note: { path }, kind }: ClassifiedNote): boolean {
  return kind === 'index' || isEntryPoint(path) || (isInstructionFile(path) && !path.includes('/'));
}
