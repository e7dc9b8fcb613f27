import type { Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import { listProposals, showProposal } from '../../../src/core/review/proposals/operations';
import type { ProposalStatus } from '../../../src/core/review/proposals/proposal-type';
import { respond } from '../program/invocation';
import { table } from '../program/output';
import { reviewLines, trailLines } from './replies';

export function addProposalCommands(program: Command): void {
  const proposal = program
    .command('proposal')
    .description('changes that wait for the person, and what became of them');

  proposal
    .command('show <id>')
    .description("a proposal with its diff, and the person's answer")
    .action(
      respond(async (call, id: string) => {
        const json = await call.perform(showProposal, { id });
        const review = await call.perform(openReview, { id });
        return { json, lines: () => [...reviewLines(review), ...trailLines(json)] };
      }),
    );

  proposal
    .command('list')
    .description('all proposals, oldest first')
    .option('--status <status>', 'only those with this status')
    .action(
      respond(async (call, { status }: { status?: ProposalStatus }) => {
        const json = await call.perform(listProposals, { status });
        const rows = json.proposals.map((each) => [
          each.id,
          each.status,
          each.agent ?? '',
          each.target,
          each.comment ?? '',
        ]);
        return { json, lines: () => (rows.length > 0 ? table(rows) : ['No proposals.']) };
      }),
    );
}
