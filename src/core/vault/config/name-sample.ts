import { comparablePath, isMarkdown, nameOf, parentOf } from '../../base/paths';
import { quickHash } from '../../base/quick-hash';
import type { VaultTree } from '../../markdown/note-index';

const MOST_NAMES = 20;

/** Enough to recognise a folder's files under another folder's name. It holds only short hashes, since the names may be private. */
export interface NameSample {
  /** How many files the folder had. */
  readonly count: number;
  /** Some of their names that no file outside the rule had. */
  readonly names: readonly number[];
  /** The folders that lay outside the rule. A rename makes one that is not among them. */
  readonly folders: readonly number[];
}

export function sampleOf(inside: readonly string[], outside: VaultTree): NameSample {
  const taken = new Set(outside.files.map(hashOfName));
  const own = inside.filter((path) => !taken.has(hashOfName(path)));
  // Attachments are often left out of Git, and then stay behind when a rename is pulled.
  const names = new Set((own.some(isMarkdown) ? own.filter(isMarkdown) : own).map(hashOfName));
  return {
    count: inside.length,
    names: [...names].sort((a, b) => a - b).slice(0, MOST_NAMES),
    folders: ['', ...outside.folders].map(hashOfPath),
  };
}

/** How the sample fits the files that its folder has now. `emptied` means that half of its names or more are gone. */
export function fitOf(
  { count, names }: NameSample,
  inside: readonly string[],
): 'same' | 'changed' | 'emptied' {
  const now = new Set(inside.map(hashOfName));
  const gone = names.filter((name) => !now.has(name)).length;
  if (gone > 0 && gone * 2 >= names.length) return 'emptied';
  return gone > 0 || Math.abs(inside.length - count) > count / 4 ? 'changed' : 'same';
}

/**
 * Whether the folder's files lie open: one is in a new folder, or most are elsewhere. A single name among old neighbours
 * is a namesake, or a note that was taken out on purpose, unless it is all that shows where a lost folder went.
 */
export function liesOpen(sample: NameSample, outside: VaultTree, isGone: boolean): boolean {
  const { count, names } = sample;
  const known = new Set(sample.folders);
  const isInNewFolder = (path: string) => !known.has(hashOfPath(parentOf(path)));
  if (names.length === 0) return count > 0 || outside.files.some(isInNewFolder);
  const found = outside.files.filter((path) => names.includes(hashOfName(path)));
  const foundNames = new Set(found.map(hashOfName)).size;
  return found.some(isInNewFolder) || (foundNames * 2 > names.length && (isGone || foundNames > 1));
}

export function sampleText({ count, names, folders }: NameSample): string[] {
  return [String(count), names.join(' '), folders.join(' ')];
}

export function readSample([count, names, folders]: readonly string[]): NameSample | undefined {
  const numbersIn = (line = '') => line.match(/\S+/g)?.map(Number) ?? [];
  return count ? { count: Number(count), names: numbersIn(names), folders: numbersIn(folders) } : undefined;
}

function hashOfName(path: string): number {
  return hashOfPath(nameOf(path));
}

function hashOfPath(path: string): number {
  return quickHash(comparablePath(path));
}
