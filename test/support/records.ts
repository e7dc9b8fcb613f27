import { openReview } from '../../src/core/app/views/operations';
import { decide } from '../../src/core/review/decisions/operations';
import { claimJob } from '../../src/core/review/jobs/claim';
import { createJob } from '../../src/core/review/jobs/operations';

export const HANDOFF = {
  tool: 'codex',
  summary: 'Moved the blog',
  changes: ['Rewrote the site file'],
  verification: ['nginx -t passed'],
  rollback: 'Restore the backup',
};

export const OWNERSHIP = `| Agent | Role | Writes | Never |
|---|---|---|---|
| hermes | coordinator | \`daily\` | |
| claude | planner, reviewer | \`work\` | |
| codex | executor, reviewer | \`work\` | |
`;

/** A planned job with the id `j1`, which by default waits for approval. */
export function plannedJob(vault, contract = {}) {
  return vault.as('hermes')(createJob, {
    contract: {
      jobId: 'j1',
      intent: 'Deploy the post',
      allowedActions: ['deploy'],
      plan: ['Upload'],
      ...contract,
    },
  });
}

/** As the person does it: look, then decide. */
export async function decideOn(vault, id, decision, details = {}) {
  const { shown } = await vault.person(openReview, { id });
  return vault.person(decide, { id, decision, shown, ...details });
}

/** The job `j1`, approved if it needs that, and claimed by codex. */
export async function runningJob(vault, contract = {}) {
  const { id, status } = await plannedJob(vault, { allowedActions: ['write_files'], ...contract });
  if (status === 'waiting_approval') await decideOn(vault, id, 'approve');
  return vault.as('codex')(claimJob, { id });
}
