import type { Run } from './run';
import type { Schedule } from './schedule';

/** Hermes notes a run's end to the second. */
const SLACK = 1000;

/**
 * A job that reports its own runs and is imported too has told of each one twice. The report saw the vault, and the
 * scheduler knows how the run really ended.
 */
export function joinRuns({ timeout }: Schedule, runs: readonly Run[]): Run[] {
  const joined = new Map(runs.map((run) => [run.id, run]));
  let previousEnd = 0;
  for (const imported of runs) {
    const { trace, startedAt, finishedAt = startedAt, outcome, flaw } = imported;
    if (!trace) continue;
    const from = Math.max(previousEnd, startedAt < finishedAt ? startedAt : finishedAt - timeout) - SLACK;
    previousEnd = finishedAt + 2 * SLACK;
    const own = runs.find(
      (run) => !run.trace && run.startedAt >= from && run.startedAt <= finishedAt + SLACK,
    );
    if (!own) continue;
    joined.delete(imported.id);
    const ending = { trace, flaw, finishedAt, output: imported.output || own.output };
    const isOwnWord = own.outcome !== undefined && outcome !== 'failed';
    joined.set(
      own.id,
      isOwnWord ? { ...own, ...ending } : { ...imported, id: own.id, startedAt: own.startedAt },
    );
  }
  return [...joined.values()];
}
