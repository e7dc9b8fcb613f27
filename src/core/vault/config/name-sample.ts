import { comparablePath, isWithin, nameOf, parentOf } from '../../base/paths';
import { quickHash } from '../../base/quick-hash';

const MOST_NAMES = 20;

/** Enough to recognise a folder's files under another folder's name. It holds only short hashes, since the names may be private. */
export interface NameSample {
  /** How many files the folder had. */
  readonly count: number;
  /** Some of their names that no file outside the rule had. */
  readonly names: readonly number[];
}

export function sampleOf(inside: readonly string[], outside: readonly string[]): NameSample {
  const taken = new Set(outside.map(hashOfName));
  const names = [...new Set(inside.map(hashOfName))].filter((name) => !taken.has(name));
  return { count: inside.length, names: names.sort((a, b) => a - b).slice(0, MOST_NAMES) };
}

/** How the sample fits the files that its folder has now. */
export function fitOf(
  { count, names }: NameSample,
  inside: readonly string[],
): 'same' | 'changed' | 'emptied' {
  const now = new Set(inside.map(hashOfName));
  const kept = names.filter((name) => now.has(name)).length;
  if (kept === 0 && names.length > 0) return 'emptied';
  return kept < names.length || Math.abs(inside.length - count) > count / 4 ? 'changed' : 'same';
}

/** Whether files of a folder that is gone lie open. Where their names prove nothing, they may. */
export function mayLieOpen(sample: NameSample | undefined, outside: readonly string[]): boolean {
  return !sample || (sample.names.length === 0 ? sample.count > 0 : foundIn(sample, outside).length > 0);
}

/** Whether the files now make up another folder. One that was put among other notes was taken out on purpose. */
export function isAnotherFolder(sample: NameSample, outside: readonly string[]): boolean {
  const found = foundIn(sample, outside);
  let folder = parentOf(found[0] ?? '');
  while (!found.every((path) => isWithin(path, folder))) folder = parentOf(folder);
  return folder !== '' && outside.filter((path) => isWithin(path, folder)).length <= sample.count * 1.5;
}

function foundIn({ names }: NameSample, paths: readonly string[]): string[] {
  return paths.filter((path) => names.includes(hashOfName(path)));
}

function hashOfName(path: string): number {
  return quickHash(comparablePath(nameOf(path)));
}
