import { comparablePath, isMarkdown, nameOf, parentOf } from '../../base/paths';
import { quickHash } from '../../base/quick-hash';
import type { VaultTree } from '../../markdown/note-index';
import { isCommonName } from '../layout/likely-new-path';

const MOST_NAMES = 20;

/** Enough to recognise a folder's files under another folder's name. It holds only short hashes, since the names may be private. */
export interface NameSample {
  /** How many files the folder had. */
  readonly count: number;
  /** Some of their names that no file outside the rule had, or is likely to get. */
  readonly names: readonly number[];
  /** The folders that lay outside the rule. A rename makes one that is not among them. */
  readonly folders: readonly number[];
}

export function sampleOf(inside: readonly string[], outside: VaultTree): NameSample {
  const taken = new Set(outside.files.map(hashOfName));
  const own = inside.filter((path) => !taken.has(hashOfName(path)) && !isCommonName(nameOf(path)));
  // Attachments are often left out of Git, and then stay behind when a rename is pulled.
  const names = new Set((own.some(isMarkdown) ? own.filter(isMarkdown) : own).map(hashOfName));
  return {
    count: inside.length,
    names: [...names].sort((a, b) => a - b).slice(0, MOST_NAMES),
    folders: ['', ...outside.folders].map(hashOfPath),
  };
}

/** The sampled names that a folder no longer has. */
export function namesGone({ names }: NameSample, inside: readonly string[]): number[] {
  const now = new Set(inside.map(hashOfName));
  return names.filter((name) => !now.has(name));
}

/** Counts the names that are found outside the rule, and those of them that are in a folder made since the sample. */
export function whereabouts(sample: NameSample, names: readonly number[], outside: VaultTree) {
  const found = outside.files.filter((path) => names.includes(hashOfName(path)));
  const countOf = (paths: readonly string[]) => new Set(paths.map(hashOfName)).size;
  return { elsewhere: countOf(found), inNewFolder: countOf(inNewFolders(sample, found)) };
}

export function inNewFolders({ folders }: NameSample, paths: readonly string[]): string[] {
  const known = new Set(folders);
  return paths.filter((path) => !known.has(hashOfPath(parentOf(path))));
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
