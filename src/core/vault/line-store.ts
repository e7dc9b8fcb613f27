import { MAX_READ_BYTES } from '../base/limits';
import { compareText, isMarkdown, isWithin, joinPath, nameOf } from '../base/paths';
import { parseEntryLines, type ParsedEntryLine } from '../base/text/entry-line';

import { hasOwnProperties, ownNoteHead } from './own-note';
import type { Ports, VaultFiles } from './ports';

/**
 * A list that the product keeps in a folder of notes, one entry to a line. Every device reads all of the notes but
 * writes only its own, so that no sync service ever has to merge one.
 */
export interface LineStore {
  readonly folder: string;
  /** Further folders that are only read. They may be the person's, so only notes with the product's properties count. */
  readonly otherFolders?: readonly string[];
  /** The notes' `signoff` property. */
  readonly type: string;
  /** A sentence at the top of a new note, for a person who opens it. */
  readonly intro?: string;
  /** Whether a note that cannot be read counts as empty. Otherwise reading it fails. */
  readonly skipsUnreadable?: boolean;
  /** The file name of this device's note. */
  readonly ownName: string;
}

type Device = Pick<Ports, 'files'>;

const LIST_ITEM = /^[-*+] .*(?:\r?\n {2,4}\S.*)*\r?\n?/gm;

export function ownNotePath({ folder, ownName }: LineStore): string {
  return joinPath(folder, ownName);
}

/** Lists the paths of every device's notes, sorted by name. */
export async function listNotes(files: VaultFiles, store: LineStore): Promise<string[]> {
  const folders = new Set([store.folder, ...(store.otherFolders ?? [])]);
  const trees = await Promise.all([...folders].map((folder) => files.list(folder)));
  return trees
    .flatMap((tree) => tree.files.filter(isMarkdown))
    .sort((a, b) => compareText(nameOf(a), nameOf(b)) || compareText(a, b));
}

export async function readLines(
  files: VaultFiles,
  store: LineStore,
  path: string,
): Promise<ParsedEntryLine[]> {
  const reading = files.read(path);
  const text = (await (store.skipsUnreadable ? reading.catch(() => null) : reading)) ?? '';
  if (!isWithin(path, store.folder) && !hasOwnProperties(text)) return [];
  return parseEntryLines(text);
}

/** Reads the lines of every device, each with the path of the note that holds it. */
export async function readAllLines(files: VaultFiles, store: LineStore) {
  const lines: { line: ParsedEntryLine; note: string }[] = [];
  for (const note of await listNotes(files, store))
    for (const line of await readLines(files, store, note)) lines.push({ line, note });
  return lines;
}

/** Adds lines to this device's note. */
export async function appendLines(
  { files }: Device,
  store: LineStore,
  lines: readonly string[],
): Promise<void> {
  const [path, text] = [ownNotePath(store), `${lines.join('\n')}\n`];
  // A note that is too large to read can still be added to, so it need not stop all writes.
  const existing = ((await files.stat(path))?.size ?? 0) > MAX_READ_BYTES ? '' : await files.read(path);
  // An editor or a crash may have left the last line without its end.
  if (existing !== null) return files.append(path, existing.endsWith('\n') ? text : `\n${text}`);
  return files.create(path, ownNoteHead(store.type, store.intro) + text);
}

/** Replaces this device's lines, and keeps whatever else its note holds. */
export async function replaceLines(
  { files }: Device,
  store: LineStore,
  lines: readonly string[],
): Promise<void> {
  if (!(await files.stat(ownNotePath(store)))) return appendLines({ files }, store, lines);
  return files.update(
    ownNotePath(store),
    (old) => `${old.replace(LIST_ITEM, '').trimEnd()}\n\n${lines.join('\n')}\n`,
  );
}
