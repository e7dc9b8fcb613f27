import { comparablePath } from '../base/paths';
import { ABSENT, type Actor, type Change } from './change';
import type { ChangeSet } from './sets/change-sets';
import { movesTo, pathNow } from './sets/follow-moves';
import type { History } from './store/history';

/** One version of a file, or its deletion. */
export interface FileVersion {
  /** `ABSENT` for a deletion. */
  readonly hash: string;
  /** That of the version before it. It is absent for the first that is known. */
  readonly before?: string;
  readonly at: number;
  /** Where the file was then. */
  readonly path: string;
  readonly actor?: Actor;
  readonly set?: string;
}

/** Finds the path that the history knows by this name, which may lack `.md` or differ in letter case. */
export function knownPath(history: History, asked: string): string | undefined {
  const wanted = [asked, `${asked}.md`];
  const exact = wanted.find((path) => history.files.has(path) || history.changesTo(path).length > 0);
  const comparable = wanted.map(comparablePath);
  const all = () => [...history.files.keys(), ...history.changes.map(({ path }) => path)];
  return exact ?? all().find((path) => comparable.includes(comparablePath(path)));
}

/** Lists a file's versions across its moves, the newest first. `asked` may be a path that it has since left. */
export function versionsOf(history: History, sets: readonly ChangeSet[], asked: string): FileVersion[] {
  const left = history.files.has(asked) ? undefined : history.changesTo(asked).at(-1);
  let path = left ? pathNow(sets, asked, left.seenAt - 1) : asked;
  const setOf = new Map<Change, string>();
  const moves = movesTo(sets, path);
  const paths = new Set([path, ...moves.map(({ from }) => from)]);
  for (const { id, changes } of sets)
    for (const change of changes) if (paths.has(change.path)) setOf.set(change, id);

  const versions: FileVersion[] = [];
  let [until, oldest]: [number, Change | undefined] = [Infinity, undefined];
  const taken = new Set<Change>();
  for (const move of [...moves, undefined]) {
    const changes = history
      .changesTo(path)
      .filter(
        (change) => !taken.has(change) && change.seenAt <= until && change.seenAt >= (move?.seenAt ?? 0),
      );
    for (const change of changes.reverse()) {
      const isDeparture = change.after === ABSENT && until !== Infinity && oldest?.path !== path;
      const { after: hash, before, at, actor } = change;
      const arrived = versions.at(-1);
      if (isDeparture && arrived) versions[versions.length - 1] = { ...arrived, before };
      else versions.push({ hash, before, at, path, actor, set: setOf.get(change) });
      taken.add((oldest = change));
    }
    if (move) [path, until] = [move.from, move.seenAt];
  }

  const [, hash = ABSENT, , modifiedAt] = history.files.get(versions[0]?.path ?? path) ?? [];
  const startedAt = history.settings.startedAt ?? 0;
  if (oldest && oldest.before !== ABSENT)
    versions.push({ hash: oldest.before, at: Math.min(startedAt || Infinity, oldest.at), path: oldest.path });
  // The product's own additions to a record make no change.
  if (hash !== ABSENT && hash !== versions[0]?.hash)
    versions.unshift({
      hash,
      before: versions[0]?.hash,
      at: modifiedAt ?? startedAt,
      path: versions[0]?.path ?? path,
    });
  return versions;
}
