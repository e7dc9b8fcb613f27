import { Option, type Command } from 'commander';
import { addRecipe, showPrompt } from '../../../src/core/assistant/routines/add-recipe';
import { RECIPE_NAMES, type RecipeName } from '../../../src/core/assistant/routines/recipes';
import { SignoffError } from '../../../src/core/base/errors';
import { addSchedule } from '../../../src/core/monitoring/schedules/add-schedule';
import { listSchedules, markPaused, showSchedule } from '../../../src/core/monitoring/schedules/operations';
import type { ScheduleJson } from '../../../src/core/monitoring/schedules/schedule-json';
import { respond } from '../program/invocation';
import { shortTime, table, type Reply } from '../program/output';
import { repeated } from './options';
import { alarmLines } from './replies';
import { addImportCommand } from './schedule-import';
import { adviceLines, registration } from './schedule-recipe';

type AddOptions = Partial<
  Record<
    | 'owner'
    | 'cron'
    | 'every'
    | 'at'
    | 'timezone'
    | 'stateClass'
    | 'duty'
    | 'grace'
    | 'timeout'
    | 'prompt'
    | 'fromJob'
    | 'topic',
    string
  >
> & {
  recipe?: RecipeName;
  writes?: string[];
  expects?: string[];
};

const RUNS_SHOWN = 10;

export function addScheduleCommands(program: Command): void {
  const schedule = program
    .command('schedule')
    .description('recurring jobs that some scheduler runs, and how they really went');

  schedule
    .command('add [name]')
    .description('write the note of a recurring job; it is for you to register it with a scheduler')
    .option('--cron <expression>', 'when it is due, such as "15 22 * * *"')
    .option('--every <duration>', 'or how long after its last run, such as 6h')
    .option('--at <time>', 'or its one time, such as 2026-12-24T09:00')
    .option('--timezone <zone>', "its scheduler's (default: this machine's)")
    .option('--owner <agent>', 'who runs it (default: you)')
    .option('--writes <target>', 'where it may write; may be repeated', repeated)
    .option('--expects <target>', 'what a real run changes; may be repeated', repeated)
    .option('--duty <duty>', 'what it is for; no two schedules should share one')
    .option(
      '--state-class <class>',
      'whose state it keeps: vault (default), agent, feed, runtime, or your own',
    )
    .option('--grace <duration>', 'how late it may start (default: 15m)')
    .option('--timeout <duration>', 'how long it may run (default: 2h)')
    .option('--prompt <text>', 'what it is told to do')
    .option('--from-job <id>', 'take name, owner, prompt and write surface from a job that is done')
    .addOption(
      new Option('--recipe <name>', 'take timing, prompt and write surface from a ready routine')
        .choices(RECIPE_NAMES)
        .conflicts('fromJob'),
    )
    .option('--topic <text>', 'what a digest or market recipe follows')
    .action(
      respond(
        async (call, name: string | undefined, { stateClass, recipe, topic, ...options }: AddOptions) => {
          const machineZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
          const fields = { ...options, name, state_class: stateClass };
          if (recipe) {
            const added = await call.perform(addRecipe, { ...fields, recipe, topic, machineZone });
            return {
              json: { ...added, register: registration(added, call.vault) },
              lines: () => [...showReply(added).lines(), ...adviceLines(added, call.vault, machineZone)],
            };
          }
          if (topic) throw new SignoffError('invalid-input', () => '--topic goes with --recipe.');
          // Cron goes by the machine's clock, whatever the vault's zone is, and a phone must know which that was.
          const timezone = options.timezone ?? (options.every ? undefined : machineZone);
          return showReply(await call.perform(addSchedule, { ...fields, timezone }));
        },
      ),
    );

  schedule
    .command('list')
    .description('every schedule with its state, by state class')
    .action(
      respond(async (call) => {
        const json = await call.perform(listSchedules, {});
        const problems = json.unreadable.map(({ path, message }) => `Could not be read: ${path}: ${message}`);
        return { json, lines: () => [...listLines(json.schedules), ...alarmLines(json.alarms), ...problems] };
      }),
    );

  schedule
    .command('show <name>')
    .description('one schedule with its recent runs')
    .option('--prompt', 'print only its prompt, for a scheduler')
    .action(
      respond(async (call, name: string, { prompt }: { prompt?: boolean }) => {
        if (!prompt) return showReply(await call.perform(showSchedule, { name }));
        const json = await call.perform(showPrompt, { name });
        return { json, lines: () => json.prompt.split('\n') };
      }),
    );

  for (const [verb, paused] of [
    ['pause', true],
    ['resume', false],
  ] as const) {
    schedule
      .command(`${verb} <name>`)
      .description(`note that you have ${verb}d it in its scheduler`)
      .action(
        respond(async (call, name: string) => showReply(await call.perform(markPaused, { name, paused }))),
      );
  }

  addImportCommand(schedule);
}

function listLines(schedules: readonly ScheduleJson[]): string[] {
  if (schedules.length === 0) return ['No schedules. Import them with signoff schedule import, or add one.'];
  const rows = table(
    schedules.map((each) => [each.name, each.owner, each.when, each.state, reasonOf(each)]),
    '  ',
  );
  return [...new Set(schedules.map(({ stateClass }) => stateClass))].flatMap((name) => [
    name,
    ...rows.filter((_, at) => schedules[at]?.stateClass === name),
  ]);
}

function showReply(json: ScheduleJson): Reply {
  const { name, path, owner, when, state, writes, expects, nextRun, runs } = json;
  const facts = {
    note: path,
    owner,
    when,
    next: nextRun && shortTime(nextRun),
    writes: writes.join(', '),
    expects: expects.join(', '),
  };
  const lines = () => [
    `${name} is ${state}. ${reasonOf(json)}`,
    ...table(
      Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : [])),
      '  ',
    ),
    ...(runs.length > 0 ? ['Runs:'] : []),
    ...table(
      runs.slice(0, RUNS_SHOWN).map((run) => [shortTime(run.at), run.state, run.reason]),
      '  ',
    ),
  ];
  return { json, lines };
}

function reasonOf({ reason, oldSince }: ScheduleJson): string {
  return oldSince ? `${reason} (As of its last import, ${shortTime(oldSince)}.)` : reason;
}
