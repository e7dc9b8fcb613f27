import * as z from 'zod/mini';
import { openReview } from '../../../src/core/app/views/operations';
import type { HandoffJson } from '../../../src/core/review/handoffs/handoff-json';
import * as handoffs from '../../../src/core/review/handoffs/operations';
import { foldHandoff, mendHandoff } from '../../../src/core/review/handoffs/operations';
import { en } from '../../../src/locales/en';
import { defineCommand } from '../program/define-command';
import { EXIT, table, unreadableLines } from '../program/output';
import { FILE_FIELD, readFileOption } from '../program/read-input';
import { HANDOFF_FILE_COMMANDS } from './handoff-files';
import { reviewLines, trailLines, transitionReply } from './replies';

const HANDOFF_HELP = `
A handoff; "domains", "facts", "risks" and "job" are optional:
  {"tool": "codex", "summary": "Moved the blog to the new proxy", "changes": ["Rewrote blog.conf"],
   "verification": ["nginx -t passed"], "rollback": "Restore blog.conf.bak",
   "facts": [{"key": "blog.port", "value": "8443"}]}`;

const submit = defineCommand({
  usage: 'submit',
  description: 'submit a handoff; an incomplete one is kept as untriaged, and exits with 1',
  input: z.object(FILE_FIELD),
  options: { file: '<file> the handoff; - reads standard input' },
  helpAfter: HANDOFF_HELP,
  async run(call, { file }) {
    const json = await call.perform(handoffs.submitHandoff, {
      handoff: await readFileOption(call.terminal, file),
    });
    return {
      json,
      lines: () => [...transitionReply(json).lines(), ...json.problems, ...conflictAndNextStepLines(json)],
      exitCode: json.problems.length > 0 ? EXIT.checkFailed : EXIT.done,
    };
  },
});

const mend = defineCommand({
  usage: 'mend <id>',
  description: 'complete an untriaged handoff, and submit it again',
  input: z.extend(mendHandoff.input, FILE_FIELD),
  options: { file: '<file> the fields to add or replace; - reads standard input' },
  run: async (call, { id, file }) =>
    transitionReply(
      await call.perform(mendHandoff, { id, handoff: await readFileOption(call.terminal, file) }),
    ),
});

const fold = defineCommand({
  usage: 'fold <id>',
  description: "propose an accepted handoff's facts for the canonical note",
  input: foldHandoff.input,
  async run(call, input) {
    const json = await call.perform(foldHandoff, input);
    return { json, lines: () => [json.message, ...conflictAndNextStepLines(json)] };
  },
});

const review = defineCommand({
  usage: 'review <id>',
  description: 'mark a handoff as reviewed',
  input: handoffs.reviewHandoff.input,
  options: { comment: '<text> goes into the trail' },
  run: async (call, input) => transitionReply(await call.perform(handoffs.reviewHandoff, input)),
});

const archive = defineCommand({
  usage: 'archive <id>',
  description: 'put away a handoff that is finished or untriaged',
  input: handoffs.archiveHandoff.input,
  options: { comment: '<text> goes into the trail' },
  run: async (call, input) => transitionReply(await call.perform(handoffs.archiveHandoff, input)),
});

const show = defineCommand({
  usage: 'show <id>',
  description: 'a handoff with its trail',
  input: handoffs.showHandoff.input,
  async run(call, input) {
    const json = await call.perform(handoffs.showHandoff, input);
    const shown = await call.perform(openReview, input);
    return { json, lines: () => [...reviewLines(shown), ...nextStepLines(json), ...trailLines(json)] };
  },
});

const list = defineCommand({
  usage: 'list',
  description: 'all handoffs, and how long the pending ones have waited',
  input: handoffs.listHandoffs.input,
  options: { status: '<status> only those with this status' },
  async run(call, input) {
    const json = await call.perform(handoffs.listHandoffs, input);
    return { json, lines: () => [...handoffListLines(json.handoffs), ...unreadableLines(json.unreadable)] };
  },
});

export const handoffCommand = defineCommand({
  usage: 'handoff',
  description: 'what an agent did, kept apart until the person accepts it',
  subcommands: [submit, mend, fold, review, archive, show, list, ...HANDOFF_FILE_COMMANDS],
});

/** Pending handoffs come last, so that they stay on the screen. */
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
