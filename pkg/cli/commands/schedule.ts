import * as z from 'zod/mini';
import { addRecipe, showPrompt } from '../../../src/core/assistant/routines/add-recipe';
import { SignoffError } from '../../../src/core/base/errors';
import { addSchedule } from '../../../src/core/monitoring/schedules/add-schedule';
import { listSchedules, markPaused, showSchedule } from '../../../src/core/monitoring/schedules/operations';
import { shownState, type ScheduleJson } from '../../../src/core/monitoring/schedules/schedule-json';
import { thisMachine } from '../clients/machine';
import { defineCommand } from '../program/define-command';
import { shortTime, table, unreadableLines, type Reply } from '../program/output';
import { alarmLines } from './replies';
import { scheduleImportCommand } from './schedule-import';
import { adviceLines, registration } from './schedule-recipe';

const RUNS_SHOWN = 10;

const { shape: recipeFields } = addRecipe.input;

const add = defineCommand({
  usage: 'add [name]',
  description: 'write the note of a recurring job; it is for you to register it with a scheduler',
  input: z.extend(addSchedule.input, { recipe: z.optional(recipeFields.recipe), topic: recipeFields.topic }),
  options: {
    cron: '<expression> when it is due, such as "15 22 * * *"',
    every: '<duration> or how long after its last run, such as 6h',
    at: '<time> or its one time, such as 2026-12-24T09:00',
    timezone: "<zone> its scheduler's (default: this machine's)",
    owner: '<agent> who runs it (default: you)',
    writes: '<target> where it may write; may be repeated',
    expects: '<target> what a real run changes, or "nothing"; may be repeated',
    duty: '<duty> what it is for; no two schedules should share one',
    state_class: '<class> whose state it keeps: vault (default), agent, feed, runtime, or your own',
    grace: '<duration> how late it may start (default: 15m)',
    timeout: '<duration> how long it may run (default: 2h)',
    prompt: '<text> what it is told to do',
    fromJob: '<id> take name, owner, prompt and write surface from a job that is done',
    recipe: {
      help: '<name> take timing, prompt and write surface from a ready routine',
      choices: true,
      conflicts: ['fromJob'],
    },
    topic: '<text> what a digest or market recipe follows',
  },
  async run(call, { recipe, topic, ...fields }) {
    const machineZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (recipe) {
      const added = await call.perform(addRecipe, { ...fields, recipe, topic, machineZone });
      const register = registration(added, call.vault, thisMachine(call.terminal));
      return {
        json: { ...added, register },
        lines: () => [...showReply(added).lines(), ...adviceLines(added, register, machineZone)],
      };
    }
    if (topic) throw new SignoffError('invalid-input', () => '--topic goes with --recipe.');
    // Cron uses this machine's zone, not the vault's. It is stored, so that other devices can work out when a run is
    // due.
    const timezone = fields.timezone ?? (fields.every ? undefined : machineZone);
    return showReply(await call.perform(addSchedule, { ...fields, timezone }));
  },
});

const list = defineCommand({
  usage: 'list',
  description: 'every schedule with its state, by state class',
  async run(call) {
    const json = await call.perform(listSchedules, {});
    const problems = unreadableLines(json.unreadable);
    return {
      json,
      lines: () => [
        ...(problems.length > 0 && json.schedules.length === 0 ? [] : listLines(json.schedules)),
        ...alarmLines(json.alarms),
        ...problems,
      ],
    };
  },
});

const show = defineCommand({
  usage: 'show <name>',
  description: 'one schedule with its recent runs',
  input: z.extend(showSchedule.input, { prompt: z.optional(z.boolean()) }),
  options: { prompt: 'print only its prompt, for a scheduler' },
  async run(call, { name, prompt }) {
    if (!prompt) return showReply(await call.perform(showSchedule, { name }));
    const json = await call.perform(showPrompt, { name });
    return { json, lines: () => json.prompt.split('\n') };
  },
});

const markAs = (verb: 'pause' | 'resume') =>
  defineCommand({
    usage: `${verb} <name>` as const,
    description: `note that you have ${verb}d it in its scheduler`,
    input: markPaused.input,
    run: async (call, { name }) =>
      showReply(await call.perform(markPaused, { name, paused: verb === 'pause' })),
  });

export const scheduleCommand = defineCommand({
  usage: 'schedule',
  description: 'recurring jobs that some scheduler runs, and how they really went',
  subcommands: [add, list, show, markAs('pause'), markAs('resume'), scheduleImportCommand],
});

function listLines(schedules: readonly ScheduleJson[]): string[] {
  if (schedules.length === 0) return ['No schedules. Import them with signoff schedule import, or add one.'];
  const rows = table(
    schedules.map((each) => [each.name, each.owner, each.when, shownState(each), reasonOf(each)]),
    '  ',
  );
  return [...new Set(schedules.map(({ stateClass }) => stateClass))].flatMap((name) => [
    name,
    ...rows.filter((_, at) => schedules[at]?.stateClass === name),
  ]);
}

function showReply(json: Awaited<ReturnType<typeof showSchedule.run>>): Reply {
  const { name, path, owner, when, writes, expects, suggestedExpects, nextRun, runs } = json;
  const last = runs.find(({ id }) => id !== null);
  const facts = {
    note: path,
    owner,
    when,
    due: nextRun && shortTime(nextRun),
    writes: writes.join(', '),
    expects:
      expects.join(', ') || (suggestedExpects.length > 0 && `not set; try ${suggestedExpects.join(', ')}`),
    'last changes': last?.changeSets.map((id) => `signoff diff ${id}`).join('; '),
  };
  const lines = () => [
    `${name} is ${shownState(json)}. ${reasonOf(json)}`,
    ...table(
      Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : [])),
      '  ',
    ),
    ...(runs.length > 0 ? ['Runs:'] : []),
    ...table(
      runs.slice(0, RUNS_SHOWN).map((run) => [shortTime(run.at), shownState(run), run.reason]),
      '  ',
    ),
    ...(last?.state === 'failed' && !last.reason.includes(last.output)
      ? ['Output of the last run:', ...last.output.split('\n').map((line) => `  ${line}`)]
      : []),
  ];
  return { json, lines };
}

function reasonOf({ reason, oldSince, runs: [last] }: ScheduleJson): string {
  if (oldSince) return `${reason} (As of its last import, ${shortTime(oldSince)}.)`;
  return last?.silentUntil
    ? `${reason} (Runs like it go unlogged until ${shortTime(last.silentUntil)}.)`
    : reason;
}
