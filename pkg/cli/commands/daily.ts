import { Option, type Command } from 'commander';
import { showBrief } from '../../../src/core/app/show-brief';
import { addToDaily, openDaily } from '../../../src/core/assistant/daily/operations';
import { planDay } from '../../../src/core/assistant/daily/plan/plan-day';
import { SignoffError } from '../../../src/core/base/errors';
import { respond, type Invocation } from '../program/invocation';
import { readTextOption } from '../program/read-input';
import { repeated, runOption } from './options';
import { routineReply } from './replies';

interface DayOptions {
  readonly day?: string;
  readonly run?: string;
}

type Sources = Partial<Record<'tasks' | 'projects' | 'events', string[]>>;

const PLAN_HELP = `
Each file is JSON as Todoist or Google Calendar returned it, or a plain list:

  tasks:   [{"title": "Pay rent", "project": "Home", "priority": 1, "due": "2026-12-24"}]
  events:  [{"title": "Stand-up", "start": "09:30", "end": "09:45"}]

Repeat an option for several pages or calendars. - reads standard input.`;

export function addDailyCommands(program: Command): void {
  const dayOption = () =>
    new Option('--day <day>', "such as 2026-12-24 (default: today, in the vault's zone)");

  // Commander gives an option to the outermost command that knows it, so the subcommands share these.
  const daily = program
    .command('daily')
    .description("make the day's note from your template, unless it is there")
    .addOption(dayOption())
    .addOption(runOption())
    .configureHelp({ showGlobalOptions: true })
    .action(
      respond(async (call, options: DayOptions) => {
        const json = await call.perform(openDaily, options);
        return routineReply(json, json.id === null ? `${json.path} is there already.` : json.message);
      }),
    );

  daily
    .command('add <text...>')
    .description("add a list item to the day's note")
    .option(
      '--section <title>',
      'Tasks, Schedule, Log, Wins, Context or any other (default: Log, with the time)',
    )
    .action(
      respond(async (call, words: string[], { section }: { section?: string }) =>
        routineReply(
          await call.perform(addToDaily, { ...daily.opts<DayOptions>(), text: words.join(' '), section }),
        ),
      ),
    );

  daily
    .command('plan')
    .description("write tasks and events into the day's note; run again, it adds only what changed")
    .option('--tasks <file>', "Todoist's tasks, or a plain list", repeated)
    .option('--projects <file>', "Todoist's projects, for their names", repeated)
    .option('--events <file>', "Google Calendar's events, or a plain list", repeated)
    .addHelpText('after', PLAN_HELP)
    .action(
      respond(async (call, sources: Sources) => {
        const json = await call.perform(planDay, {
          ...daily.opts<DayOptions>(),
          ...(await readSources(call, sources)),
        });
        const counts = `${json.added} new, ${json.changed} changed, ${json.noise} left out as noise.`;
        return routineReply(json, json.message, counts, ...json.warnings);
      }),
    );

  program
    .command('brief')
    .description("the day's tasks and schedule, and what awaits sign-off, as a chat message")
    .addOption(dayOption())
    .action(
      respond(async (call, { day }: DayOptions) => {
        const json = await call.perform(showBrief, { day });
        return { json, lines: () => json.text.split('\n') };
      }),
    );
}

async function readSources(call: Invocation, { tasks, projects, events }: Sources) {
  if ([tasks, projects, events].flat().filter((file) => file === '-').length > 1)
    throw new SignoffError('invalid-input', () => 'Only one of the files can be standard input.');
  const read = async (files: string[] = []) => {
    const texts = await Promise.all(files.map((file) => readTextOption(call.terminal, file)));
    return texts.length > 1 ? `[${texts.join('\n,')}\n]` : texts[0];
  };
  return { tasks: await read(tasks), projects: await read(projects), events: await read(events) };
}
