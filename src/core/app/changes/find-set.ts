import { SignoffError } from '../../base/errors';
import { comparablePath, isWithin, normalizeVaultPath } from '../../base/paths';
import type { ChangedFile, ChangeSet } from '../../history/sets/change-sets';
import type { Audit } from '../../monitoring/audit/findings';

/** A set can also be named by any of its changes, since evidence that arrives late may take its first one away. */
export function findSet(
  { history, sets }: Pick<Audit, 'history' | 'sets'>,
  id: string,
): ChangeSet | undefined {
  const change = history.change(id);
  return change && sets.find((set) => set.changes.includes(change));
}

export function getSet(audit: Pick<Audit, 'history' | 'sets'>, id: string): ChangeSet {
  const set =
    findSet(audit, id) ?? audit.sets.find(({ changes }) => changes.some(({ actor }) => actor?.entry === id));
  if (!set) throw new SignoffError('not-found', (t) => t.history.noSuchSet(id));
  return set;
}

/** Makes the test of whether a file is the named one or lies in the named folder, before or after its move. */
export function fileTest(asked: string): (file: Pick<ChangedFile, 'path' | 'from'>) => boolean {
  const wanted = comparablePath(normalizeVaultPath(asked));
  const isMeant = (path: string) =>
    isWithin(comparablePath(path), wanted) || comparablePath(path) === `${wanted}.md`;
  return ({ path, from }) => isMeant(path) || (from !== undefined && isMeant(from));
}

/** The files of a set that some paths name, or all of them. */
export function filesAt(set: ChangeSet, paths: readonly string[] | undefined): readonly ChangedFile[] {
  if (!paths) return set.files;
  const exact = new Map(set.files.map((file) => [file.path, file]));
  const files = paths.flatMap((path) => {
    const found = exact.has(path) ? [exact.get(path) ?? []].flat() : set.files.filter(fileTest(path));
    if (found.length === 0) throw new SignoffError('not-found', (t) => t.history.notInSet(path, set.id));
    return found;
  });
  return [...new Set(files)];
}
