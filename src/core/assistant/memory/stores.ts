import { readProperties } from '../../markdown/properties/read-properties';
import type { Context } from '../../vault/context';
import { isOffLimits } from '../../vault/search/access';
import { entriesIn, type MemoryEntry } from './entries';
import { findMemoryLocation } from './memory-notes';

export const HOT_MEMORY = 'hot_memory';
const DEFAULT_HOT_CHARACTERS = 9000;
/** A store counts as full from this percentage, which leaves time to make room before it refuses an entry. */
const FULL_PERCENT = 67;

export interface Fullness {
  /** `hot_memory`, or one of Hermes's: `hermes:memory`, `hermes/work:user`. */
  readonly name: string;
  /** In code points. */
  readonly used: number;
  readonly limit: number;
}

export interface MemoryStore extends Fullness {
  /** Set only for a store in the vault. */
  readonly path?: string;
  readonly entries: readonly MemoryEntry[];
}

export function percentOf({ used, limit }: Fullness): number {
  return Math.floor((100 * used) / limit);
}

export function isFull(store: Fullness): boolean {
  return percentOf(store) >= FULL_PERCENT;
}

/** A note's size in code points, ignoring its properties and counting each line ending as one. */
export function sizeOf(note: string): number {
  return [...note.slice(readProperties(note).bodyStart).replaceAll('\r\n', '\n').trim()].length;
}

export async function hotMemory(context: Context) {
  const { control, files } = context;
  const path = (await findMemoryLocation(context, HOT_MEMORY))?.note;
  if (path === undefined || isOffLimits(control, path)) return undefined;
  const text = (await files.read(path)) ?? '';
  const limit = control.policy.hotMemoryCharacters ?? DEFAULT_HOT_CHARACTERS;
  return { name: HOT_MEMORY, path, text, used: sizeOf(text), limit, entries: entriesIn(text) };
}
