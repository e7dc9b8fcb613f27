import { openReview } from '../../../src/core/app/views/operations';
import { listProposals, showProposal } from '../../../src/core/review/proposals/operations';
import { defineCommand } from '../program/define-command';
import { table, unreadableLines } from '../program/output';
import { reviewLines, trailLines } from './replies';

const show = defineCommand({
  usage: 'show <id>',
  description: "a proposal with its diff, and the person's answer",
  input: showProposal.input,
  async run(call, { id }) {
    const json = await call.perform(showProposal, { id });
    const review = await call.perform(openReview, { id });
    return { json, lines: () => [...reviewLines(review), ...trailLines(json)] };
  },
});

const list = defineCommand({
  usage: 'list',
  description: 'all proposals, oldest first',
  input: listProposals.input,
  options: { status: '<status> only those with this status' },
  async run(call, { status }) {
    const json = await call.perform(listProposals, { status });
    const rows = json.proposals.map((each) => [
      each.id,
      each.status,
      each.agent ?? '',
      each.target,
      each.comment ?? '',
    ]);
    return {
      json,
      lines: () => [
        ...(rows.length > 0 ? table(rows) : ['No proposals.']),
        ...unreadableLines(json.unreadable),
      ],
    };
  },
});

export const proposalCommand = defineCommand({
  usage: 'proposal',
  description: 'changes that wait for the person, and what became of them',
  subcommands: [show, list],
});
