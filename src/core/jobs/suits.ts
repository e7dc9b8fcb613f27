import { foldAgentName, type Caller } from '../caller';
import { lastEvent, type RecordState, type SignoffRecord } from '../records/record';
import { jobOf } from './contract';

export function assigneeOf(record: RecordState): string | undefined {
  return lastEvent(record, 'assign')?.assignee;
}

/** `hermes` covers `hermes/work`, and `claude` covers `claude-code`. A profile covers only itself. */
export function goesBy(agent: Caller, name: string): boolean {
  return (
    agent === name ||
    (agent.startsWith(name) && !name.includes('/') && /^[/-]/.test(agent.slice(name.length)))
  );
}

/** An assignment binds. A recommendation only keeps the job from others who ask for "the next one". */
export function suits(record: SignoffRecord, agent: Caller): boolean {
  const wanted = assigneeOf(record) ?? foldAgentName(jobOf(record.payload).plan?.recommendedExecutor ?? '');
  return record.status === 'queued' && !record.doubt && (!wanted || goesBy(agent, wanted));
}
