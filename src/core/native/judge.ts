import { checkContent, checkForSecrets, checkNameForSecrets } from '../changes/check-content';
import { checkOpen, destinationAt, type Destination } from '../changes/destination';
import type { Mode } from '../changes/request';
import { addsRunnableCode } from '../changes/runnable-code';
import { whyProposed } from '../changes/verdict';
import { stricterOf } from '../control/rights';
import { SignoffError } from '../errors';
import type { Context } from '../operation';
import { makePatch } from '../patch/make-patch';
import type { Patch } from '../patch/patch';
import { isDropPlace } from './drop-place';
import { editedText, type FileEdit } from './file-edit';
import { onlyAppends } from './only-appends';
import { native } from './sentences';

/** What one call of an agent's own file tool would do to one file of the vault. */
export interface NativeChange {
  readonly path: string;
  /** The name that the agent used, where that leads to `path` through a symlink. */
  readonly alias?: string;
  readonly edits: readonly FileEdit[];
}

/** A change that may go ahead, with what it takes to log it afterwards. */
export interface AllowedWrite {
  readonly path: string;
  readonly mode: Mode;
  readonly before: string | null;
  /** The text that the tool should leave, and the way back from it. Absent when that cannot be worked out. */
  readonly expected?: { readonly text: string; readonly reverse: Patch };
}

/**
 * Throws unless `note.write` would write the same change without asking. Answers nothing for a change that is not to be
 * logged: a dropped file, or one that changes nothing.
 */
export async function judgeNativeChange(
  context: Context,
  change: NativeChange,
): Promise<AllowedWrite | undefined> {
  const { control, files, t } = context;
  const { problem } = control;
  if (problem) throw new SignoffError('refused', (t) => t.control.writesRefused(problem.message(t)));
  checkNameForSecrets(change.path);
  const destination = await strictestDestination(context, change);
  const { path, rights } = destination;
  if ((await isDropPlace(context, path)) && !(await files.stat(path))) return undefined;
  await checkOpen(context, destination);

  const { edits } = change;
  const before = await files.readForEdit(path);
  const after = edits.reduce((text, edit) => editedText(text, edit, path), before);
  if (after === before) return undefined;
  if (after === null) throw new SignoffError('refused', () => native.neverRemoved(path));
  checkForSecrets(path, before, after);
  checkContent(control, path, before, after);

  const isKnown = edits.every(({ kind }) => kind !== 'cell');
  const mode = isKnown ? modeOf(before, after, edits) : 'edit';
  // These tools have no base hash to give, and the text before is kept for undo.
  const why = addsRunnableCode(path, before, after)
    ? t.rights.addsCode
    : whyProposed(rights, { mode, exists: before !== null, hasBase: true })?.(t);
  if (why) throw new SignoffError('refused', () => native.needsApproval(path, why));
  const expected = isKnown ? { text: after, reverse: makePatch(after, before ?? '') } : undefined;
  return { path, mode, before, expected };
}

async function strictestDestination(context: Context, { path, alias }: NativeChange): Promise<Destination> {
  const real = await destinationAt(context, path);
  if (alias === undefined) return real;
  return { ...real, rights: stricterOf(real.rights, (await destinationAt(context, alias)).rights) };
}

function modeOf(before: string | null, after: string, edits: readonly FileEdit[]): Mode {
  if (before === null) return 'create';
  if (onlyAppends(before, after)) return 'append';
  return edits.some(({ kind }) => kind === 'write') ? 'replace' : 'edit';
}
