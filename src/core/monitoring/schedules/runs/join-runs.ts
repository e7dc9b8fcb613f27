import { MINUTE } from '../../../base/time-units';
import type { Schedule } from '../schedule';
import { openRunPrefix } from '../status/scheduler-status';
import { nextDueOf } from '../timing';
import type { Run } from './run';

/** Hermes notes a run's end to the second. */
const SLACK = 1000;

/** Whether a run was read from its scheduler's files, and not reported by the job itself. */
export function isImported(schedule: Schedule, { id, trace, outcome }: Run): boolean {
  return trace !== undefined || (!outcome && id.startsWith(openRunPrefix(schedule)));
}

/**
 * Joins the two records of each run of a job that both reports its runs and is imported, the oldest first. The report
 * knows what changed in the vault, and the scheduler how the run really ended.
 */
export function joinRuns(schedule: Schedule, runs: readonly Run[], asOf: number): Run[] {
  const { timeout, timing } = schedule;
  const imports = runs.filter((run) => isImported(schedule, run));
  const reports = new Set(runs.filter((run) => !isImported(schedule, run)));
  if (reports.size === 0) return imports;

  let previousEnd = 0;
  const joined = imports.map((imported, at) => {
    const { trace, startedAt, finishedAt = startedAt } = imported;
    const hasEnd = trace !== undefined && !trace.startsWith('lost');
    const from = (hasEnd && startedAt === finishedAt ? finishedAt - timeout : startedAt) - SLACK;
    const next = () =>
      Math.min(imports[at + 1]?.startedAt ?? Infinity, nextDueOf(timing)(startedAt + MINUTE) ?? Infinity);
    const to = hasEnd ? finishedAt + SLACK : Math.min(startedAt + timeout, next() - SLACK);
    // A start that was taken from a renewed claim is later than the report's.
    const during = [...reports].filter(
      (run) =>
        run.startedAt > previousEnd &&
        run.startedAt <= to &&
        (run.finishedAt ?? run.startedAt + timeout) >= from,
    );
    previousEnd = hasEnd ? to : startedAt;
    const own = during[during.length - 1];
    if (!own) return imported;
    // An agent may start twice, and finish only once.
    for (const run of during) if (run === own || !run.outcome) reports.delete(run);
    const isStuck = !imported.outcome && asOf - startedAt > timeout;
    return joinRun(imported, own, isStuck);
  });
  return [...joined, ...reports].sort((a, b) => a.startedAt - b.startedAt);
}

function joinRun(imported: Run, own: Run, isStuck: boolean): Run {
  const { trace, flaw, gap, finishedAt = own.finishedAt } = imported;
  const both = { id: own.id, startedAt: Math.min(own.startedAt, imported.startedAt) };
  if (!own.outcome) return { ...imported, ...both };
  const effects = {
    writes: [...new Set([...own.writes, ...imported.writes])],
    unlogged: [
      ...own.unlogged,
      ...imported.unlogged.filter(({ path }) => !own.unlogged.some((change) => change.path === path)),
    ],
  };
  if (isStuck || imported.outcome === 'failed') return { ...imported, ...both, ...effects };
  const output = own.outcome === 'failed' && !flaw ? own.output : imported.output || own.output;
  return { ...own, ...both, ...effects, trace, flaw, gap, finishedAt, output };
}
