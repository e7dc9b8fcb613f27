import * as z from 'zod/mini';
import { showBrief } from '../../../src/core/app/show-brief';
import { addToDaily, openDaily } from '../../../src/core/assistant/daily/operations';
import { planDay } from '../../../src/core/assistant/daily/plan/plan-day';
import { SignoffError } from '../../../src/core/base/errors';
import { defineCommand, runOption } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { readTextOption } from '../program/read-input';
import { routineReply } from './replies';

type Sources = Partial<Record<'tasks' | 'projects' | 'events', string[]>>;

const PLAN_HELP = `
Each file is JSON as Todoist or Google Calendar returned it, or a plain list:

  tasks:   [{"title": "Pay rent", "project": "Home", "priority": 1, "due": "2026-12-24"}]
  events:  [{"title": "Stand-up", "start": "09:30", "end": "09:45"}]

Repeat an option for several pages or calendars. - reads standard input.`;

const DAY_HELP = "<day> such as 2026-12-24 (default: today, in the vault's zone)";

const files = z.optional(z.array(z.string()));

const add = defineCommand({
  usage: 'add <text...>',
  description: "add a list item to the day's note",
  input: addToDaily.input,
  options: {
    section: '<title> Tasks, Schedule, Log, Wins, Context or any other (default: Log, with the time)',
  },
  inherited: ['day', 'run'],
  run: async (call, input) => routineReply(await call.perform(addToDaily, input)),
});

const plan = defineCommand({
  usage: 'plan',
  description: "write tasks and events into the day's note; run again, it adds only what changed",
  input: z.extend(planDay.input, { tasks: files, projects: files, events: files }),
  options: {
    tasks: "<file> Todoist's tasks, or a plain list",
    projects: "<file> Todoist's projects, for their names",
    events: "<file> Google Calendar's events, or a plain list",
  },
  inherited: ['day', 'run'],
  helpAfter: PLAN_HELP,
  async run(call, input) {
    const json = await call.perform(planDay, { ...input, ...(await readSources(call, input)) });
    const counts = `${json.added} new, ${json.changed} changed, ${json.noise} left out as noise.`;
    return routineReply(json, json.message, counts, ...json.warnings);
  },
});

export const dailyCommand = defineCommand({
  usage: 'daily',
  description: "make the day's note from your template, unless it is there",
  input: openDaily.input,
  options: { day: DAY_HELP, run: runOption() },
  subcommands: [add, plan],
  async run(call, input) {
    const json = await call.perform(openDaily, input);
    return routineReply(json, json.id === null ? `${json.path} is there already.` : json.message);
  },
});

export const briefCommand = defineCommand({
  usage: 'brief',
  description: "the day's tasks and schedule, and what awaits sign-off, as a chat message",
  input: showBrief.input,
  options: { day: DAY_HELP },
  async run(call, input) {
    const json = await call.perform(showBrief, input);
    return { json, lines: () => json.text.split('\n') };
  },
});

async function readSources(call: Invocation, { tasks, projects, events }: Sources) {
  if ([tasks, projects, events].flat().filter((file) => file === '-').length > 1)
    throw new SignoffError('invalid-input', () => 'Only one of the files can be standard input.');
  const read = async (files: string[] = []) => {
    const texts = await Promise.all(files.map((file) => readTextOption(call.terminal, file)));
    return texts.length > 1 ? `[${texts.join('\n,')}\n]` : texts[0];
  };
  return { tasks: await read(tasks), projects: await read(projects), events: await read(events) };
}
