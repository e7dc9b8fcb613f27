import { compareText, isMarkdown } from '../../base/paths';
import { parseEntryLines } from '../../base/text/entry-line';
import type { VaultFiles } from '../ports';
import { pausesFolder, type SystemFolders } from './system-folders';

/** The kill switch. Each pause is a note of its own, so that resuming cannot lift one that has not synced here yet. */
export interface Pause {
  readonly notes: readonly string[];
  /** Who paused. It is absent if the note was made by hand or has synced only in part, and such a note still pauses. */
  readonly by?: string;
  readonly at?: string;
  readonly reason?: string;
}

export async function loadPause(files: VaultFiles, folders: SystemFolders): Promise<Pause | undefined> {
  const notes = (await files.list(pausesFolder(folders))).files.filter(isMarkdown).sort(compareText);
  if (!notes[0]) return undefined;
  const [line] = parseEntryLines((await files.read(notes[0]).catch(() => null)) ?? '');
  return { notes, by: line?.first('by'), at: line?.at, reason: line?.text || undefined };
}
