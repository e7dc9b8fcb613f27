import type { ChangeSet } from '../../../history/sets/change-sets';

interface ShownRun {
  readonly id: string | null;
  readonly at: string;
  readonly finishedAt: string | null;
  readonly writes: readonly string[];
}

/** The change sets that hold a run's work. An imported run's logged writes name no run, and are found by their time. */
export function setsOfRun(sets: readonly ChangeSet[], { id, at, finishedAt, writes }: ShownRun): ChangeSet[] {
  if (id === null) return [];
  const [from, to] = [Date.parse(at), Date.parse(finishedAt ?? at) + 1000];
  return sets.filter(
    (set) =>
      set.actor?.run === id ||
      (writes.length > 0 &&
        set.changes.some(
          (change) => change.actor && change.at >= from && change.at <= to && writes.includes(change.path),
        )),
  );
}
