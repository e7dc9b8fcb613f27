import { SignoffError } from '../../base/errors';

import { isHidden } from '../../base/paths';
import { onlyAdds } from '../../markdown/edits/only-adds';
import { addsRunnableCode } from '../../markdown/runnable-code';
import { isDropPath } from '../../records/record-files';
import { readRecordNote } from '../../records/record-note';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { stricterOf, type Rights } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { checkForArtifacts, checkNameForSecrets } from '../../writes/check-content';
import { checkWrite, openForWrite } from '../../writes/check-write';
import { checkIsLinkable, destinationAt, type Destination } from '../../writes/destination';
import type { EditMode } from '../../writes/request';
import { editedText, newTextOf, oldTextOf, type FileEdit } from './file-edit';
import { hookMessages } from './messages';

/** What one call of an agent's own file tool would do to one file of the vault. */
export interface ToolChange {
  readonly path: string;
  /** The path that the agent used, if it leads to `path` through a symlink. */
  readonly alias?: string;
  readonly edits: readonly FileEdit[];
}

/** A change that may go ahead, with what it takes to log it afterwards. */
export interface AllowedWrite {
  readonly path: string;
  readonly mode: EditMode;
  readonly before: string | null;
  /** The text that the tool should produce. Absent when that cannot be predicted. */
  readonly expected?: string;
}

/**
 * Throws unless `note.write` would make the same change without approval. Returns undefined for a change that needs no
 * log entry: a dropped file, or an edit that changes nothing.
 */
export async function checkToolChange(
  context: Context,
  change: ToolChange,
): Promise<AllowedWrite | undefined> {
  const { control, files } = context;
  const { problem } = control;
  if (problem) throw new SignoffError('refused', (t) => t.control.writesRefused(problem.message(t)));
  checkNameForSecrets(change.path);
  if (isForPersonOnly(change)) throw new SignoffError('refused', () => hookMessages.personEdits(change.path));
  const destination = await strictestDestination(context, change);
  const { path, rights } = destination;
  if (isDropPath(context, path) && !(await files.stat(path))) {
    // A note with a trail is read as a record, with whatever approval that trail claims.
    if (readRecordNote(change.edits.map(newTextOf).join('\n')).events.length > 0)
      throw new SignoffError('refused', () => hookMessages.forgedRecord(path));
    return undefined;
  }
  const file = await openForWrite(context, destination);

  const { edits } = change;
  const before = file.text;
  if (before === null) checkIsLinkable(context, path);
  const { after, isPlaced } = predictText(path, before, edits, rights);
  if (after === before) return undefined;
  if (after === null) throw new SignoffError('refused', () => hookMessages.neverRemoved(path));

  const isKnown = isPlaced && edits.every(({ kind }) => kind !== 'cell');
  const mode = isKnown ? modeOf(before, after, edits) : 'edit';
  // These tools cannot give a base hash, so none is asked for. The earlier text is kept for undo.
  const why = checkWrite(context, file, { mode, after, isApproximate: !isKnown });
  if (why) throw new SignoffError('refused', (t) => t.changes.needsApproval(path, why(t)));
  return { path, mode, before, expected: isKnown ? after : undefined };
}

/**
 * Whether the file holds instructions and is a dot file or in a dot folder, where not even a proposal can change it.
 */
export function isForPersonOnly({ path, alias = '' }: ToolChange): boolean {
  return [path, alias].some((name) => isHidden(name) && isInstructionFile(name));
}

/**
 * Predicts a tool's result. The tools match text more loosely than can be predicted, so an edit that matches nothing is
 * checked as if its new text came last, provided that its position cannot change the verdict.
 */
function predictText(path: string, before: string | null, edits: readonly FileEdit[], { write }: Rights) {
  try {
    return { after: edits.reduce((text, edit) => editedText(text, edit, path), before), isPlaced: true };
  } catch (error) {
    if (!(error instanceof SignoffError) || error.code !== 'invalid-input' || before === null) throw error;
    const added = edits.map(newTextOf).join('\n');
    // The new text might land inside code that a plugin runs, or among the properties.
    const placeMatters = addsRunnableCode(path, null, before) || /^\W{0,2}signoff\w*\W?:/im.test(added);
    if (write !== 'free' || placeMatters) throw error;
    // Only the text that an edit replaces shows whether its new text stands for something that would be lost.
    for (const edit of edits) checkForArtifacts(path, oldTextOf(edit), newTextOf(edit));
    return { after: `${before}\n${added}`, isPlaced: false };
  }
}

async function strictestDestination(context: Context, { path, alias }: ToolChange): Promise<Destination> {
  const real = await destinationAt(context, path);
  if (alias === undefined) return real;
  return { ...real, rights: stricterOf(real.rights, (await destinationAt(context, alias)).rights) };
}

function modeOf(before: string | null, after: string, edits: readonly FileEdit[]): EditMode {
  if (before === null) return 'create';
  if (onlyAdds(before, after)) return 'append';
  return edits.some(({ kind }) => kind === 'write') ? 'replace' : 'edit';
}
