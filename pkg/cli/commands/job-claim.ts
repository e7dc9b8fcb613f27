import type { Command } from 'commander';
import { assignJob, claimJob, renewJob } from '../../../src/core/review/jobs/claim';
import { respond } from '../invocation';
import { EXIT } from '../output';
import { movedReply } from '../record-text';

const LEASE = [
  '--minutes <count>',
  'how long the lease lasts (default: policy.leaseMinutes, else 60)',
  Number,
] as const;

type WithLease = { minutes?: number };

export function addClaimCommands(job: Command): void {
  job
    .command('claim [id]')
    .description('take a queued job, or the oldest one that suits you, under a lease')
    .option(...LEASE)
    .action(
      respond(async (call, id: string | undefined, { minutes }: WithLease) => {
        const claimed = await call.perform(claimJob, { id, minutes });
        if (claimed) return movedReply(claimed);
        const json = { jobId: null, status: null, path: null };
        return { json, lines: () => ['No job is queued for you.'], exitCode: EXIT.checkFailed };
      }),
    );

  job
    .command('renew <id>')
    .description('extend your lease, so that the job is not shown as stuck')
    .option(...LEASE)
    .action(
      respond(async (call, id: string, { minutes }: WithLease) =>
        movedReply(await call.perform(renewJob, { id, minutes })),
      ),
    );

  job
    .command('assign <id>')
    .description('give a job to one agent or profile; a stuck one goes through the policy again')
    .requiredOption('--to <agent>', 'such as codex or hermes/work')
    .action(
      respond(async (call, id: string, { to }: { to: string }) =>
        movedReply(await call.perform(assignJob, { id, to })),
      ),
    );
}
