import { checkContent, checkForSecrets } from '../changes/check-content';
import { checkOpen, destinationAt, type Destination } from '../changes/destination';
import type { Mode } from '../changes/request';
import { addsRunnableCode } from '../changes/runnable-code';
import { whyProposed } from '../changes/verdict';
import { isOwnPlace } from '../control/places';
import { stricterOf } from '../control/rights';
import { SignoffError } from '../errors';
import type { Context } from '../operation';
import { findSecrets } from '../secrets/find-secrets';
import { extensionOf } from '../vault/paths';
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
  /** Null when the result cannot be worked out. */
  readonly expected: string | null;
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
  const [secret] = findSecrets(change.path);
  if (secret) throw new SignoffError('refused', (t) => t.changes.secretInName(t.secrets.kinds[secret.kind]));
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
  return { path, mode, before, expected: isKnown ? after : null };
}

/** Whether a new file here would be taken in as a job or a handoff. */
export async function isDropPlace({ control }: Context, path: string): Promise<boolean> {
  if (!isOwnPlace(control.places, path) || !['md', 'json'].includes(extensionOf(path))) return false;
  // Imported late: most calls need nothing of the record engine.
  const { SENT_TYPES, typesAt } = await import('../records/record-files');
  return typesAt(control, path, SENT_TYPES).length > 0;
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
