import type { Properties } from '../markdown/note-index';
import type { VaultFiles } from './ports';

/** The `signoff_version` of every note that the product writes. */
export const FORMAT_VERSION = 1;

/** Obsidian Sync's standard plan stops at 5 MB a file, and a record needs room for its later events. */
export const MAX_OWN_FILE_BYTES = 4_900_000;

export function isNewerFormat(properties: Properties): boolean {
  return Number(properties.signoff_version) > FORMAT_VERSION;
}

/** `type` is the note's `signoff` property. */
export function ownNoteHead(type: string, intro?: string): string {
  return `---\nsignoff: ${type}\nsignoff_version: ${FORMAT_VERSION}\n---\n\n${intro ? `${intro}\n\n` : ''}`;
}

/** Adds lines to one of the product's own list notes. */
export async function appendToOwnNote(
  files: VaultFiles,
  note: { path: string; type: string; intro?: string },
  lines: readonly string[],
): Promise<void> {
  const text = `${lines.join('\n')}\n`;
  const existing = await files.read(note.path);
  // An editor or a crash may have left the last line without its end.
  if (existing !== null) return files.append(note.path, existing.endsWith('\n') ? text : `\n${text}`);
  return files.create(note.path, ownNoteHead(note.type, note.intro) + text);
}
