import type { Properties } from '../markdown/note-index';

/** The `signoff_version` of every note that the product writes. */
export const FORMAT_VERSION = 1;

/** Obsidian Sync's standard plan stops at 5 MB a file, and a record needs room for its later events. */
export const MAX_OWN_FILE_BYTES = 4_900_000;

export function isNewerFormat(properties: Properties): boolean {
  return Number(properties.signoff_version) > FORMAT_VERSION;
}

/** Writes the properties and introduction of one of the product's notes. `type` becomes its `signoff` property. */
export function ownNoteHead(type: string, intro?: string): string {
  return `---\nsignoff: ${type}\nsignoff_version: ${FORMAT_VERSION}\n---\n\n${intro ? `${intro}\n\n` : ''}`;
}
