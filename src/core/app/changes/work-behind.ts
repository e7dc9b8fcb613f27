import { mayBeSameAgent } from '../../base/caller';
import { HOUR, MINUTE } from '../../base/time-units';
import { isCertain } from '../../history/actor-of';
import type { Change } from '../../history/change';
import { changesOf, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import type { RecordRow, Work } from '../views/record-view';
import { filesNamedIn } from './named-files';

/** A handoff does not say when its work began. */
const LONGEST_WORK_MS = 12 * HOUR;
/** An agent may hand over before its last write, and a dropped file's time is rough. */
const SLACK_MS = 2 * MINUTE;

/** A set with only the files of one piece of work, since an agent may do several in one stretch. */
export interface PartOfSet {
  readonly set: ChangeSet;
  readonly files: readonly ChangedFile[];
  /** Whether an undo of these files may take back more than this work, or what somebody else did. */
  readonly isDoubtful: boolean;
}

/** What really changed while an agent did the work that it tells of. */
export interface WorkBehind {
  /** The newest first. */
  readonly parts: readonly PartOfSet[];
  /** Their files that the agent's account does not name. */
  readonly leftOut: readonly ChangedFile[];
}

/** `rows` are all records, among which the same agent's previous handoff marks where this work began. */
export function workBehind(work: Work, all: readonly ChangeSet[], rows: readonly RecordRow[]): WorkBehind {
  const { agent, job, until } = work;
  const earlier = rows.flatMap((row) =>
    row.work && row.work.until < until && mayBeSameAgent(row.work.agent, agent) ? row.work.until : [],
  );
  const since =
    work.since ?? earlier.reduce((latest, time) => Math.max(latest, time), until - LONGEST_WORK_MS);
  const isOfJob = ({ actor }: ChangeSet) => job !== undefined && actor?.job === job;
  const near = all.filter(
    (set) => isOfJob(set) || set.changes.some(({ at }) => at > since && at <= until + SLACK_MS),
  );
  const named = filesNamedIn(
    work.account,
    near.flatMap(({ files }) => files),
  );

  const parts = near.flatMap((set): PartOfSet | [] => {
    if (isOfJob(set)) return { set, files: set.files, isDoubtful: false };
    // A logged write after the account may as well begin the next piece of work. Other changes may only be seen late.
    const isLate = (file: ChangedFile, { at, actor }: Change) =>
      at > until + (named.has(file) || !isCertain(actor) ? SLACK_MS : 0);
    const files = set.files.filter((file) =>
      changesOf(file).some((change) => change.at > since && !isLate(file, change)),
    );
    const isSure = ({ at, actor }: Change) =>
      at <= until && at > since + (isCertain(actor) || earlier.length === 0 ? 0 : SLACK_MS);
    const isDoubtful = !set.actor || !files.flatMap(changesOf).every(isSure);
    return files.length > 0 ? { set, files, isDoubtful } : [];
  });
  const found = parts.filter(({ set, files }) => {
    const { actor } = set;
    // What an agent does with the shell has no author, so its own words must tie such a set to it.
    if (!actor) return files.some((file) => named.has(file));
    return (
      isOfJob(set) ||
      (!actor.job && !actor.proposal && actor.basis !== 'undo' && mayBeSameAgent(actor.by, agent))
    );
  });
  const [last] =
    found.length > 0 ? [] : parts.filter(({ set }) => !set.actor && set.at > until - 5 * SLACK_MS);
  if (last) found.push(last);
  return { parts: found, leftOut: found.flatMap(({ files }) => files.filter((file) => !named.has(file))) };
}
