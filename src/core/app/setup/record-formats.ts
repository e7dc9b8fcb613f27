import { PRODUCT } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { findName } from '../../vault/config/instructions';
import type { SystemFolders } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { editLogged, type WriteDetails } from '../../writes/commit';
import { withRecordFormats } from './instructions-text';

const ADDED: WriteDetails = { action: 'setup', summary: (t) => t.log.stored.recordFormats };

/** Whether the folder of jobs or that of handoffs holds a file. */
export async function usesRecords({ files }: Context, { jobs, handoffs }: SystemFolders): Promise<boolean> {
  for (const folder of [jobs, handoffs]) if ((await files.list(folder)).files.length > 0) return true;
  return false;
}

/** Gives the instructions the formats of jobs and handoffs, if set-up left those out and the vault now has one. */
export async function addRecordFormats(context: Context): Promise<void> {
  const { files, control } = context;
  const { instructions, folders, problem, pause } = control;
  if (!instructions || problem || pause) return;
  const edit = (text: string) => withRecordFormats(text, folders);
  try {
    for (const path of new Set([instructions.path, findName(await files.listRoot(), 'CLAUDE.md')])) {
      const text = path && (await files.read(path));
      if (text && edit(text) !== text && (await usesRecords(context, folders)))
        await editLogged({ ...context, caller: PRODUCT }, path, edit, ADDED);
    }
  } catch (error) {
    // The record is saved, and must not look as if it had failed. The next one tries again.
    if (!(error instanceof SignoffError)) throw error;
  }
}
