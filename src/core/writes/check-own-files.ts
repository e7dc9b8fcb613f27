import { SignoffError } from '../base/errors';
import { isMarkdown } from '../base/paths';
import { readProperties } from '../markdown/properties/read-properties';
import { isInSharedFolder, mayHoldOwnFiles, type SystemFolders } from '../vault/config/system-folders';
import { hasOwnProperties, isScheduleNote } from '../vault/own-note';

/** In a folder that the product shares with the person, refuses to change a record, or to make or change a schedule. */
export function checkSparesOwnFiles(
  folders: SystemFolders,
  path: string,
  before: string | null,
  after: string,
): void {
  if (!isMarkdown(path) || !isInSharedFolder(folders, path)) return;
  if (hasOwnProperties(before ?? '')) throw new SignoffError('refused', (t) => t.changes.ownNote(path));
  const isSchedule = (text: string) => isScheduleNote(readProperties(text).properties);
  if (mayHoldOwnFiles(folders, path, 'schedules') && [before ?? '', after].some(isSchedule))
    throw new SignoffError('refused', (t) => t.changes.isSchedule(path));
}
