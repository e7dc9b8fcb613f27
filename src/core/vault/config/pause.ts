import { PERSON } from '../../base/caller';
import { textHash } from '../../base/hash';
import { compareText, isMarkdown, joinPath, nameOf } from '../../base/paths';
import { parseEntryLines, type ParsedEntryLine } from '../../base/text/entry-line';
import { dayAfter } from '../../base/time';
import { listHidden, readHiddenText, saveHidden } from '../hidden-files';
import { isOwnFile } from '../own-note';
import type { VaultFiles } from '../ports';
import { DEFAULT_HOME, foldersOf, pausesFolder, type SystemFolders } from './system-folders';

/*
 * The kill switch. Each pause is a note of its own, so that resuming cannot lift one that has not synced here yet. The
 * note is what reaches other devices. A copy in the hidden folder keeps the pause in force when the note is moved,
 * stashed or deleted, until the log shows that the person resumed it.
 */

export interface Pause {
  /** The pause notes that are in the vault. */
  readonly notes: readonly string[];
  /** The file names of all pauses in force, also of those whose note is gone. */
  readonly names: readonly string[];
  /** Who paused. It is absent if the note was made by hand or has synced only in part, and such a note still pauses. */
  readonly by?: string;
  readonly at?: string;
  readonly reason?: string;
}

const COPIES = 'paused';

export interface PauseState {
  readonly pause?: Pause;
  /** The names of the copies that are left of pauses which were resumed on another device. */
  readonly resumedCopies: readonly string[];
}

export async function loadPause(files: VaultFiles, folders: SystemFolders): Promise<PauseState> {
  // A device that has neither the route map nor any of the product's notes pauses in the default folder.
  const places = new Set([...folders.homes, DEFAULT_HOME].map((signoff) => pausesFolder({ signoff })));
  const trees = await Promise.all([...places].map((folder) => files.list(folder)));
  const notes = trees.flatMap((tree) => tree.files.filter(isMarkdown)).sort(compareText);
  const present = notes.map(nameOf);
  const orphans = (await listHidden(files, COPIES))
    .filter((name) => !present.includes(name))
    .sort(compareText);
  const resumedCopies = orphans.length > 0 ? await resumedAmong(files, folders, orphans) : [];
  const names = [...present, ...orphans.filter((name) => !resumedCopies.includes(name))];
  if (!names[0]) return { resumedCopies };

  const reading = notes[0] ? files.read(notes[0]) : readHiddenText(files, joinPath(COPIES, names[0]));
  const [line] = parseEntryLines((await reading.catch(() => null)) ?? '');
  return {
    pause: { notes, names, by: line?.first('by'), at: line?.at, reason: line?.text || undefined },
    resumedCopies,
  };
}

/** How the log names a pause when it is resumed. */
export function pauseId(name: string): string {
  return textHash(name).slice(0, 8);
}

export function savePauseCopy(files: VaultFiles, name: string, text: string): Promise<void> {
  return saveHidden(files, joinPath(COPIES, name), text);
}

/** Copies the pauses that came by sync or were made by hand. */
export async function copyPauses(files: VaultFiles, { notes }: Pause): Promise<void> {
  const copies = await listHidden(files, COPIES);
  for (const note of notes)
    if (!copies.includes(nameOf(note)))
      await savePauseCopy(files, nameOf(note), (await files.read(note)) ?? '');
}

export async function removePauseCopies(files: VaultFiles, names: readonly string[]): Promise<void> {
  for (const name of names) await files.removeHidden(joinPath(COPIES, name));
}

/**
 * The copies whose pause the log shows as resumed. A note that was made by hand has no time and no name of its own, so
 * its copy ends only with a resume on this device.
 */
async function resumedAmong(
  files: VaultFiles,
  folders: SystemFolders,
  names: readonly string[],
): Promise<string[]> {
  const times = new Map<string, string>();
  for (const name of names) {
    const [line] = parseEntryLines((await readHiddenText(files, joinPath(COPIES, name))) ?? '');
    if (line) times.set(name, line.at);
  }
  const [first] = [...times.values()].sort(compareText);
  if (!first) return [];

  const resumes: ParsedEntryLine[] = [];
  for (const folder of foldersOf(folders, 'logs')) {
    for (const path of (await files.list(folder)).files) {
      if (nameOf(path) < dayAfter(first.slice(0, 10), -1) || !nameOf(path).includes(` ${PERSON} `)) continue;
      const text = (await files.read(path).catch(() => null)) ?? '';
      if (isOwnFile(folders, path, text))
        resumes.push(...parseEntryLines(text).filter(({ action }) => action === 'resume'));
    }
  }
  // A resume that version 0.2.0 logged names no pause, and ends those before it.
  const ends = (resume: ParsedEntryLine, name: string, at: string) =>
    resume.first('resumes')?.split(' ').includes(pauseId(name)) ?? Date.parse(resume.at) > Date.parse(at);
  return [...times].flatMap(([name, at]) => (resumes.some((resume) => ends(resume, name, at)) ? name : []));
}
