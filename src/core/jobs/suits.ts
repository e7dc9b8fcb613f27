import { foldAgentName } from '../caller';
import type { SignoffRecord } from '../records/record';
import { jobOf } from './contract';

export function suits({ status, doubt, payload }: SignoffRecord, agent: string): boolean {
  const wanted = foldAgentName(jobOf(payload).plan?.recommendedExecutor ?? '');
  const isWanted = !wanted || [agent, agent.split('/')[0], agent.split('-')[0]].includes(wanted);
  return status === 'queued' && !doubt && isWanted;
}
