import { MAX_READ_BYTES } from '../base/limits';
import { compareText, isMarkdown, isWithin, joinPath, nameOf } from '../base/paths';
import { parseEntryLines, type ParsedEntryLine } from '../base/text/entry-line';
import { readProperties } from '../markdown/properties/read-properties';
import { hasOwnProperties, isNewerFormat, ownNoteHead } from './own-note';
import type { Ports, VaultFiles } from './ports';

/**
 * A list that the product keeps in a folder of notes, one entry to a line. Every device reads all of the notes but
 * writes only its own, so that no sync service ever has to merge one.
 */
export type LineStore = SingleNoteStore | RotatingStore;

interface StoreBase {
  readonly folder: string;
  /** Further folders that are only read. They may be the person's, so only notes with the product's properties count. */
  readonly otherFolders?: readonly string[];
  /** The notes' `signoff` property. */
  readonly type: string;
  /** A sentence at the top of a new note, for a person who opens it. */
  readonly intro?: string;
  /** Whether a note that cannot be read counts as empty. Otherwise reading it fails. */
  readonly skipsUnreadable?: boolean;
  /** Whether a note in the format of a later release counts as empty. */
  readonly skipsNewerFormat?: boolean;
}

export interface SingleNoteStore extends StoreBase {
  /** The file name of this device's note. */
  readonly ownName: string;
}

/** A sync service sends a whole file for one more line, so a busy store starts a new note when the last is full. */
export interface RotatingStore extends StoreBase {
  /** The file name of this device's note with a serial number such as `0001`. Later notes must sort later. */
  readonly ownName: (serial: string) => string;
  /** Returns nothing for a note that is no part of the store. */
  readonly readName: (name: string) => NoteName | undefined;
  /** A note of this size is full. */
  readonly maxBytes: number;
  /** An append of more lines than this is spread over several notes. */
  readonly maxLines?: number;
}

interface NoteName {
  readonly device: string;
  readonly serial: number;
}

export interface RotatedNote extends NoteName {
  readonly path: string;
}

type Device = Pick<Ports, 'files' | 'ids'>;

const LIST_ITEM = /^[-*+] .*\r?\n?/gm;

export function ownNotePath({ folder, ownName }: SingleNoteStore): string {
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

/** Lists every device's notes, with each device's oldest first. */
export async function listRotatedNotes(files: VaultFiles, store: RotatingStore): Promise<RotatedNote[]> {
  return (await listNotes(files, store)).flatMap((path) => {
    const name = store.readName(nameOf(path));
    return name ? { path, ...name } : [];
  });
}

export async function listOwnNotes({ files, ids }: Device, store: RotatingStore): Promise<RotatedNote[]> {
  return (await listRotatedNotes(files, store)).filter(
    ({ path, device }) => device === ids.device() && isWithin(path, store.folder),
  );
}

export async function readLines(
  files: VaultFiles,
  store: LineStore,
  path: string,
): Promise<ParsedEntryLine[]> {
  const reading = files.read(path);
  const text = (await (store.skipsUnreadable ? reading.catch(() => null) : reading)) ?? '';
  if (!isWithin(path, store.folder) && !hasOwnProperties(text)) return [];
  return store.skipsNewerFormat && isNewerFormat(readProperties(text).properties)
    ? []
    : parseEntryLines(text);
}

/** Reads the lines of every device, each with the path of the note that holds it. */
export async function readAllLines(files: VaultFiles, store: LineStore) {
  const lines: { line: ParsedEntryLine; note: string }[] = [];
  for (const note of await listNotes(files, store))
    for (const line of await readLines(files, store, note)) lines.push({ line, note });
  return lines;
}

/** Adds lines to this device's note. Only a rotating store has its folder listed for that. */
export async function appendLines(
  device: Device,
  store: LineStore,
  lines: readonly string[],
  { inNewNote = false } = {},
): Promise<void> {
  const { files } = device;
  if (!rotates(store)) return appendToNote(files, store, ownNotePath(store), lines);
  const { folder, ownName, maxBytes, maxLines = Infinity } = store;
  const newest = (await listOwnNotes(device, store)).pop();
  const hasRoom = newest && !inNewNote && ((await files.stat(newest.path))?.size ?? 0) < maxBytes;
  let serial = newest?.serial ?? 0;
  for (let at = 0; at < lines.length; at += maxLines) {
    const path =
      hasRoom && at === 0 ? newest.path : joinPath(folder, ownName(String(++serial).padStart(4, '0')));
    await appendToNote(files, store, path, lines.slice(at, at + maxLines));
  }
}

/** Replaces this device's lines, and keeps whatever else its notes hold. */
export async function replaceLines(
  device: Device,
  store: LineStore,
  lines: readonly string[],
): Promise<void> {
  const { files } = device;
  const withoutLines = (text: string) => text.replace(LIST_ITEM, '');
  if (rotates(store)) {
    for (const { path } of await listOwnNotes(device, store)) await files.update(path, withoutLines);
  } else if (await files.stat(ownNotePath(store))) {
    return files.update(
      ownNotePath(store),
      (old) => `${withoutLines(old).trimEnd()}\n\n${lines.join('\n')}\n`,
    );
  }
  return appendLines(device, store, lines);
}

function rotates(store: LineStore): store is RotatingStore {
  return 'readName' in store;
}

async function appendToNote(files: VaultFiles, store: LineStore, path: string, lines: readonly string[]) {
  const text = `${lines.join('\n')}\n`;
  // A note that is too large to read can still be added to, so it need not stop all writes.
  const existing = ((await files.stat(path))?.size ?? 0) > MAX_READ_BYTES ? '' : await files.read(path);
  // An editor or a crash may have left the last line without its end.
  if (existing !== null) return files.append(path, existing.endsWith('\n') ? text : `\n${text}`);
  return files.create(path, ownNoteHead(store.type, store.intro) + text);
}
