import type { Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import * as handoffs from '../../../src/core/review/handoffs/operations';
import { foldHandoff, mendHandoff } from '../../../src/core/review/handoffs/operations';
import type { HandoffStatus } from '../../../src/core/review/handoffs/transitions';
import { handoffListLines, nextStepLines, standingLines } from '../handoff-text';
import { respond } from '../invocation';
import { EXIT } from '../output';
import { readFileOption } from '../read-input';
import { movedReply, reviewLines, trailLines } from '../record-text';
import { addHandoffFileCommands } from './handoff-files';

const HANDOFF_HELP = `
A handoff; "domains", "facts", "risks" and "job" are optional:
  {"tool": "codex", "summary": "Moved the blog to the new proxy", "changes": ["Rewrote blog.conf"],
   "verification": ["nginx -t passed"], "rollback": "Restore blog.conf.bak",
   "facts": [{"key": "blog.port", "value": "8443"}]}`;

export function addHandoffCommands(program: Command): void {
  const handoff = program
    .command('handoff')
    .description('what an agent did, kept apart until the person accepts it');

  handoff
    .command('submit')
    .description('submit a handoff; an incomplete one is kept as untriaged, and exits with 1')
    .requiredOption('--file <file>', 'the handoff; - reads standard input')
    .addHelpText('after', HANDOFF_HELP)
    .action(
      respond(async (call, { file }: { file: string }) => {
        const json = await call.perform(handoffs.submitHandoff, {
          handoff: await readFileOption(call.terminal, file),
        });
        const exitCode = json.problems.length > 0 ? EXIT.checkFailed : EXIT.done;
        return {
          json,
          lines: () => [...movedReply(json).lines(), ...json.problems, ...standingLines(json)],
          exitCode,
        };
      }),
    );

  handoff
    .command('mend <id>')
    .description('complete an untriaged handoff, and submit it again')
    .requiredOption('--file <file>', 'the fields to add or replace; - reads standard input')
    .action(
      respond(async (call, id: string, { file }: { file: string }) =>
        movedReply(
          await call.perform(mendHandoff, { id, handoff: await readFileOption(call.terminal, file) }),
        ),
      ),
    );

  handoff
    .command('fold <id>')
    .description("propose an accepted handoff's facts for the canonical note")
    .action(
      respond(async (call, id: string) => {
        const json = await call.perform(foldHandoff, { id });
        return { json, lines: () => [json.message, ...standingLines(json)] };
      }),
    );

  for (const [name, description, operation] of [
    ['review', 'mark a handoff as reviewed', handoffs.reviewHandoff],
    ['archive', 'put away a handoff that is finished or untriaged', handoffs.archiveHandoff],
  ] as const) {
    handoff
      .command(`${name} <id>`)
      .description(description)
      .option('--comment <text>', 'goes into the trail')
      .action(
        respond(async (call, id: string, { comment }: { comment?: string }) =>
          movedReply(await call.perform(operation, { id, comment })),
        ),
      );
  }

  handoff
    .command('show <id>')
    .description('a handoff with its trail')
    .action(
      respond(async (call, id: string) => {
        const json = await call.perform(handoffs.showHandoff, { id });
        const review = await call.perform(openReview, { id });
        return { json, lines: () => [...reviewLines(review), ...nextStepLines(json), ...trailLines(json)] };
      }),
    );

  handoff
    .command('list')
    .description('all handoffs, and how long the pending ones have waited')
    .option('--status <status>', 'only those with this status')
    .action(
      respond(async (call, { status }: { status?: HandoffStatus }) => {
        const json = await call.perform(handoffs.listHandoffs, { status });
        return { json, lines: () => handoffListLines(json.handoffs) };
      }),
    );

  addHandoffFileCommands(handoff);
}
