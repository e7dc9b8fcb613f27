import type { Phrase } from '../../locales/catalogue';
import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { onlyAdds } from '../markdown/edits/only-adds';
import { addsRunnableCode } from '../markdown/runnable-code';
import { checkNotPaused, type Rights } from '../vault/config/rights';
import { isScript, isScriptRouted } from '../vault/config/scripts';
import type { Context } from '../vault/context';
import { checkContent, checkForArtifacts, checkForSecrets } from './check-content';
import { checkSparesOwnFiles } from './check-own-files';
import type { Destination } from './destination';
import type { EditMode } from './request';

/** A file that the caller may change, or at least propose a change to. */
export interface OpenFile extends Destination {
  /** The file's current text, or null if it does not exist. */
  readonly text: string | null;
}

export interface PlannedWrite {
  readonly mode: EditMode;
  readonly after: string;
  /** Set when the writer has not shown that it read the file as it is now. */
  readonly lacksBase?: boolean;
  /** Set when `after` holds the added text, but perhaps at the wrong position. Its structure is then not checked. */
  readonly isApproximate?: boolean;
  /** Set inside the workspace of a job that the person has approved. */
  readonly isInApprovedJob?: boolean;
}

/** The first half of the write check. The file is read only once the caller is known to have access to it. */
export async function openForWrite(context: Context, destination: Destination): Promise<OpenFile> {
  await checkWritable(context, destination);
  return { ...destination, text: await context.files.readForEdit(destination.path) };
}

/**
 * The second half of the write check. It throws if the change is forbidden, returns the reason if the change needs the
 * person's approval, and returns undefined if it may be written at once.
 */
export function checkWrite(
  context: Context,
  { path, rights, text: before }: OpenFile,
  { mode, after, lacksBase, isApproximate, isInApprovedJob }: PlannedWrite,
): Phrase | undefined {
  const { control } = context;
  if (after === before) return undefined;
  checkForSecrets(path, before, after);
  checkForArtifacts(path, before, after);
  checkContent(control, path, before, isApproximate ? (before ?? '') : after);
  checkSparesOwnFiles(control.folders, path, before, after);
  // The person need not approve their own action.
  if (context.caller === PERSON) return undefined;
  if (addsRunnableCode(path, before, after)) return (t) => t.rights.addsCode;
  const isHeldScript = [before ?? '', after].some((text) => isScript(path, text)) && !isInApprovedJob;
  if (isHeldScript && !isScriptRouted(context, path)) return (t) => t.rights.script;
  const losesNothing =
    rights.write === 'append' && before !== null && !isApproximate && onlyAdds(before, after);
  if (!losesNothing && needsApproval(rights, mode, before !== null)) return rights.reason;
  return mode === 'replace' && before !== null && lacksBase ? (t) => t.rights.replaceWithoutBase : undefined;
}

/** Whether a write in this mode must be proposed, unless its text shows that it only adds. */
export function needsApproval({ write }: Rights, mode: EditMode, exists: boolean): boolean {
  return !(write === 'free' || (write !== 'propose' && !exists) || (write === 'append' && mode === 'append'));
}

/** Throws if the caller may neither change the file nor propose to. */
export async function checkWritable(context: Context, { path, rights }: Destination): Promise<void> {
  checkNotPaused(context);
  if (rights.write === 'none')
    throw new SignoffError('refused', (t) => t.changes.refused(path, rights.reason(t)));
  if ((await context.files.locate(path)).kind === 'folder')
    throw new SignoffError('invalid-input', (t) => t.changes.isFolder(path));
}
