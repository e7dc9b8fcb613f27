import type { Properties } from '../markdown/note-index';
import { findPropertiesBlock } from '../markdown/properties/properties-block';
import { readProperties } from '../markdown/properties/read-properties';
import { isInSystemFolder, type SystemFolders } from './config/system-folders';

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

/** Whether a note has a property that only the product may write. That shows even when the properties are damaged. */
export function hasOwnProperties(text: string): boolean {
  if (/^---\r?\nsignoff: /.test(text) && findPropertiesBlock(text)) return true;
  const { properties, bodyStart, damage } = readProperties(text);
  return damage
    ? /^\W{0,2}signoff/im.test(text.slice(0, bodyStart))
    : Object.keys(properties).some((key) => /^signoff/i.test(key));
}

/** Whether a file can be believed as a record or a log, which it can only if no agent's write can have made it. */
export function isOwnFile(folders: SystemFolders, path: string, text: string): boolean {
  return isInSystemFolder(folders, path) || hasOwnProperties(text);
}

/** A schedule that the person wrote by hand has no `signoff` property. */
export function isScheduleNote(properties: Properties): boolean {
  if (properties.signoff !== undefined) return properties.signoff === 'schedule';
  return Object.entries(properties).some(
    ([key, value]) => (/^(?:cron|every)$/i.test(key) && Boolean(value)) || timingUnderSchedule(key, value),
  );
}

/** Schedulers call either kind of timing `schedule`, but people also use that word for prose. */
export function timingUnderSchedule(key: string, value: unknown): [name: string, value: string] | undefined {
  const text = /^schedule$/i.test(key) && typeof value === 'string' ? value.trim() : '';
  if (/^(?:[\d*]\S* +){3}\S+ +\S+$|^@\w+$/.test(text)) return ['cron', text];
  const [, length] = /^(?:every +)?(\d+ ?[mhdw][a-z]*)$/i.exec(text) ?? [];
  return length ? ['every', length] : undefined;
}
