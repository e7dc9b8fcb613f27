import type { Risk } from '../../core/control/policy';
import type { RiskReason } from '../../core/jobs/risk';

const RISKS: Record<Risk, string> = {
  low: 'Low risk',
  medium: 'Medium risk',
  high: 'High risk',
  forbidden: 'Only a person may do this',
};

function because(reason: RiskReason): string {
  switch (reason.kind) {
    case 'declared':
      return 'its sender says so';
    case 'no-actions':
      return 'it does not say what it will do';
    case 'action':
      return `it includes ${reason.action}`;
    case 'unknown-action':
      return `${reason.action} is not a known action`;
  }
}

export const jobs = {
  riskBecause: (risk: Risk, reason: RiskReason) => `${RISKS[risk]}: ${because(reason)}`,
  neverQueued: (reason: RiskReason) =>
    `No agent may run this, because ${because(reason)}. A person has to do it.`,
  actorRefused: (actor: string | undefined) =>
    actor
      ? `The actor ${actor} is not among the allowed_actors of AGENTS.md. Ask the person to add it.`
      : 'AGENTS.md has allowed_actors, so the job needs an "actor" with its entrypoint and userId.',
  notApproved: (id: string) =>
    `${id} is waiting for the person's approval. Do not start it; ask them to look.`,
  claimInDoubt: (id: string) =>
    `The status of ${id} was changed by hand. It cannot be claimed until the person confirms or reverts that in Obsidian.`,
  ownWork: (agent: string) => `${agent} did this job, so another agent or the person must review it.`,
  reworkNeedsComment: 'Say what should change: a job is sent back with a comment.',
};
