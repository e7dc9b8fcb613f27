import type { Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import type { HandoffJson } from '../../../src/core/review/handoffs/handoff-json';
import * as handoffs from '../../../src/core/review/handoffs/operations';
import { foldHandoff, mendHandoff } from '../../../src/core/review/handoffs/operations';
import type { HandoffStatus } from '../../../src/core/review/handoffs/transitions';
import { en } from '../../../src/locales/en';
import { respond } from '../program/invocation';
import { EXIT, table } from '../program/output';
import { readFileOption } from '../program/read-input';
import { addHandoffFileCommands } from './handoff-files';
import { reviewLines, trailLines, transitionReply } from './replies';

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
          lines: () => [
            ...transitionReply(json).lines(),
            ...json.problems,
            ...conflictAndNextStepLines(json),
          ],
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
        transitionReply(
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
        return { json, lines: () => [json.message, ...conflictAndNextStepLines(json)] };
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
          transitionReply(await call.perform(operation, { id, comment })),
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

/** The pending ones last, where a terminal leaves them in view. */
function handoffListLines(handoffs: readonly HandoffJson[]): string[] {
  if (handoffs.length === 0) return ['No handoffs.'];
  const pending = handoffs.filter((handoff) => handoff.pending);
  const others = handoffs.filter((handoff) => !handoff.pending);
  const rows = table(
    pending.map(({ id, status, waitingHours, title }) => [
      id,
      status,
      en.dashboard.age(Math.floor((waitingHours ?? 0) * 60)),
      title,
    ]),
  );
  return [
    ...table(others.map(({ id, status, title }) => [id, status, title])),
    ...(others.length > 0 ? [''] : []),
    pending.length > 0 ? 'Pending, and for how long:' : 'Nothing is pending.',
    ...pending.flatMap((handoff, at) => [
      rows[at] ?? '',
      ...conflictAndNextStepLines(handoff).map((line) => `  ${line}`),
    ]),
  ];
}

function conflictAndNextStepLines(handoff: HandoffJson): string[] {
  return [...conflictLines(handoff), ...nextStepLines(handoff)];
}

function conflictLines({ conflicts }: HandoffJson): string[] {
  return conflicts.map(({ key, value, other }) => en.facts.conflict(key, value, other.id, other.value));
}

function nextStepLines({ id, status, pending, proposal }: HandoffJson): string[] {
  if (status === 'untriaged') return [`Send what is missing: signoff handoff mend ${id} --file FIELDS`];
  if (status !== 'accepted' || !pending) return [];
  return [
    proposal ? `Its fold waits for the person: ${proposal}` : `Draft its fold: signoff handoff fold ${id}`,
  ];
}
