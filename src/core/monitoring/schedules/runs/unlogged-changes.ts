import { comparablePath, isMarkdown } from '../../../base/paths';
import { ABSENT, isFolderPath, type Change } from '../../../history/change';
import type { History } from '../../../history/store/history';
import { saveHistory } from '../../../history/store/open-history';
import { isInSystemFolder } from '../../../vault/config/system-folders';
import type { Context } from '../../../vault/context';
import { FILE_TIME_SLACK } from '../../../vault/file-times';
import type { LogEntry } from '../../../writes/log/log-entry';
import { readVersions, shortHash } from '../../../writes/log/receipts';
import { kindOf } from '../../audit/findings';
import { attributeToRun, recentRuns } from '../../audit/run-changes';
import { isAllowedPath } from '../allowed-paths';
import type { Schedule } from '../schedule';
import { isRunOf, type FileChange, type RunWindow } from './run';

type Period = Pick<RunWindow, 'from' | 'to'>;

/** Whether the history had begun when a run did. */
export function wasWatching({ settings }: History, { startedAt, from }: RunWindow): boolean {
  return (settings.startedAt ?? Infinity) <= (startedAt ?? from);
}

/** Finds what changed during a run with no entry among `entries`, and puts that down to the run in the history. */
export async function unloggedChanges(
  context: Context,
  history: History,
  schedule: Schedule,
  window: RunWindow,
  entries: readonly LogEntry[],
): Promise<FileChange[]> {
  const { id, by = schedule.owner, startedAt, to } = window;
  if (startedAt === undefined) return [];
  const isOwnWord = ({ run, agent }: LogEntry) =>
    run ? isRunOf(schedule, run) : agent === by || agent === schedule.owner;
  // A plain log note makes a change count as logged, unless it is the job's own word for a file that it may not write.
  const isSaid = (path: string) =>
    entries.some(
      (entry) =>
        entry.action === 'note' &&
        entry.paths.some((each) => comparablePath(each) === comparablePath(path)) &&
        (!isOwnWord(entry) || isAllowedPath(context, schedule, path)),
    );
  const period = { from: startedAt, to };
  if (!wasWatching(history, window))
    return byFileTimes(context, history, period, entries).filter(({ path }) => !isSaid(path));

  const changes = unloggedDuring(history, period);
  const ofRun = changes.filter(({ path }) => !isSaid(path) || isAllowedPath(context, schedule, path));
  if (ofRun.length > 0) {
    const run = { id, by, startedAt, finishedAt: to, unlogged: [] };
    attributeToRun(context, history, { schedule, run }, ofRun, await recentRuns(context));
    await saveHistory(context, history).catch(() => undefined);
  }
  return netChanges(changes).filter(({ path }) => !isSaid(path));
}

/** The changes that were made or first seen in a period, and that no log entry or edit of the person's explains. */
function unloggedDuring({ changes }: History, { from, to }: Period): Change[] {
  return changes.filter(
    ({ actor, isOwn, at, seenAt }) =>
      !isOwn &&
      (!actor || actor.basis === 'guess') &&
      ((seenAt > from && seenAt <= to) || (at > from && at < seenAt && at <= to + FILE_TIME_SLACK)),
  );
}

function netChanges(changes: readonly Change[]): FileChange[] {
  const net = new Map<string, Pick<Change, 'before' | 'after'>>();
  for (const { path, before, after } of changes)
    if (!isFolderPath(path)) net.set(path, { before: net.get(path)?.before ?? before, after });
  const given = (hash: string) => (hash === ABSENT ? undefined : hash);
  return [...net].flatMap(([path, { before, after }]) =>
    before === after
      ? []
      : { path, kind: kindOf({ before, after }), before: given(before), after: given(after) },
  );
}

/** For a run from before the history began: the notes with a file time in its period, unless the log has their text. */
function byFileTimes(
  { control }: Context,
  history: History,
  { from, to }: Period,
  entries: readonly LogEntry[],
): FileChange[] {
  const isLogged = (path: string, hash: string) =>
    history.changesTo(path).some(({ after, actor }) => actor && after === hash) ||
    entries.some(
      ({ paths, after, versions }) =>
        (paths[0] === path && after === hash) ||
        readVersions(versions).some((each) => each.path === path && each.hashes.includes(shortHash(hash))),
    );
  return [...history.files.values()].flatMap(([path, hash, , modifiedAt = 0]) =>
    modifiedAt >= from &&
    modifiedAt <= to + FILE_TIME_SLACK &&
    isMarkdown(path) &&
    !isInSystemFolder(control.folders, path) &&
    !isLogged(path, hash)
      ? { path, kind: 'changed' as const, after: hash }
      : [],
  );
}
