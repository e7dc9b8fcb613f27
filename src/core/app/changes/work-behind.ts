import { mayBeSameAgent } from '../../base/caller';
import { comparablePath, nameOf, parentOf, titleOf } from '../../base/paths';
import { HOUR, MINUTE } from '../../base/time-units';
import type { ChangedFile, ChangeSet } from '../../history/sets/change-sets';
import type { RecordRow, Work } from '../views/record-view';

/** A handoff does not say when its work began. */
const LONGEST_WORK_MS = 12 * HOUR;
/** An agent may hand over before its last write, and a dropped file's time is rough. */
const SLACK_MS = 2 * MINUTE;

/** What really changed while an agent did the work that it tells of. */
export interface WorkBehind {
  /** The newest first. */
  readonly sets: readonly ChangeSet[];
  /** The files of those sets that the agent's account does not name. */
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
  const isNamed = namingTest(work.account);
  const during = all.filter(({ changes }) => changes.some(({ at }) => at > since && at <= until + SLACK_MS));
  const own = new Set([
    ...all.filter(({ actor }) => job !== undefined && actor?.job === job),
    ...during.filter(
      ({ actor }) =>
        actor && !actor.job && !actor.proposal && actor.basis !== 'undo' && mayBeSameAgent(actor.by, agent),
    ),
  ]);
  // What an agent does with the shell has no author, so its own words must tie such a set to it.
  const named = new Set(during.filter(({ actor, files }) => !actor && files.some(isNamed)));
  const sets = all.filter((set) => own.has(set) || named.has(set));
  const [last] = sets.length > 0 ? [] : during.filter(({ actor, at }) => !actor && at > until - 5 * SLACK_MS);
  if (last) sets.push(last);
  return { sets, leftOut: sets.flatMap(({ files }) => files.filter((file) => !isNamed(file))) };
}

/** An account names a file by its title, or by its folder with a slash. */
function namingTest(account: readonly string[]): (file: ChangedFile) => boolean {
  const text = comparablePath(account.join('\n').replaceAll('\\', '/'));
  const has = (name: string, next: RegExp) => {
    const wanted = comparablePath(name);
    for (let at = text.indexOf(wanted); wanted && at >= 0; at = text.indexOf(wanted, at + 1))
      if (
        !/[a-z\d]/.test(text.charAt(at - 1)) &&
        next.test(text.slice(at + wanted.length, at + wanted.length + 2))
      )
        return true;
    return false;
  };
  const isNamed = (path: string) =>
    has(titleOf(path), /^(?![a-z\d])/) || has(nameOf(parentOf(path)), /^\/(?![\p{L}\p{N}])/u);
  return ({ path, from }) => isNamed(path) || (from !== undefined && isNamed(from));
}
