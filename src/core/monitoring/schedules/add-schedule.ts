import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { portableName, safeNamePart } from '../../base/file-names';
import { comparablePath, joinPath, parentOf } from '../../base/paths';
import { oneLine } from '../../base/text/inert';
import { timestampIn } from '../../base/time';
import { filledText } from '../../base/validation';
import { getRecord } from '../../records/load-records';
import { lastEvent } from '../../records/record';
import { jobOf } from '../../review/jobs/contract';
import { notesListed, WRITES } from '../../review/jobs/report';
import { routeOf } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { createLogged } from '../../writes/commit';
import { getSchedule, loadSchedules, scheduleNamed, schedulePaths } from './load-schedules';
import { showSchedule } from './operations';
import { firstDueOf, idOfName, scheduleFields, timingOf, VAULT_CLASS, type Schedule } from './schedule';
import { newScheduleNote, type ScheduleProperties } from './schedule-note';
import type { Timing } from './timing';

const targets = z.optional(z.array(filledText));

export const addSchedule = defineOperation({
  name: 'schedule.add',
  access: 'report',
  input: z.object({
    name: z.optional(filledText.check(z.maxLength(100))),
    ...z.partial(z.object(scheduleFields)).shape,
    writes: targets,
    expects: targets,
    prompt: z.optional(z.string().check(z.maxLength(100_000))),
    fromJob: z.optional(filledText),
  }),
  run: async (context, { fromJob, ...given }) => {
    const {
      name,
      prompt = '',
      ...fields
    } = { ...(fromJob && (await fieldsFromJob(context, fromJob))), ...withoutUnset(given) };
    if (!name) throw new SignoffError('invalid-input', (t) => t.input.required('name'));
    if ([fields.cron, fields.every, fields.at].filter(Boolean).length > 1)
      throw new SignoffError('invalid-input', (t) => t.schedules.oneTiming);
    const existing = scheduleNamed(await loadSchedules(context), name);
    if (existing) throw new SignoffError('conflict', (t) => t.schedules.exists(name, existing.path));
    const { id } = await createSchedule(context, name, fields, prompt);
    return showSchedule.run(context, { name: id });
  },
});

/**
 * Creates a schedule's note. The properties for the person to fill in are there from the start, so that Obsidian shows
 * them.
 */
export async function createSchedule(
  context: Context,
  name: string,
  fields: ScheduleProperties,
  prompt: string,
): Promise<Schedule> {
  const { control, clock, caller } = context;
  const path = await freePath(context, safeNamePart(name, 60) || 'Schedule');
  const id = typeof fields.signoff_id === 'string' ? fields.signoff_id : idOfName(name);
  const now = clock.now();
  const own = {
    signoff_id: id,
    signoff_name: oneLine(name),
    signoff_since: timestampIn(now, control.policy.timezone),
    // An import moves `signoff_since` on by itself.
    ...(!fields.signoff_scheduler && {
      signoff_first_due: firstDueOf(timingIn(context, fields), now, control.policy.timezone),
    }),
  };
  const blank = { owner: caller, state_class: VAULT_CLASS, duty: '', writes: [], expects: [] };
  const text = newScheduleNote(path, { ...own, ...blank, ...withoutUnset(fields) }, prompt);
  await createLogged(context, path, text, { action: 'schedule.add', summary: name, schedule: id });
  return getSchedule(context, id);
}

function timingIn({ control: { policy } }: Context, fields: ScheduleProperties): Timing | undefined {
  const [cron, every, at, zone] = [fields.cron, fields.every, fields.at, fields.timezone].map((each) =>
    typeof each === 'string' && each ? each : undefined,
  );
  return timingOf({ cron, every, at }, zone ?? policy.timezone);
}

/** Numbers a title until its path is free. The names of imported jobs are not unique, and most disks ignore case. */
async function freePath(context: Context, title: string): Promise<string> {
  const taken = new Set((await schedulePaths(context)).map(comparablePath));
  for (let count = 1; ; count++) {
    const path = joinPath(
      context.control.folders.schedules,
      portableName(`${title}${count > 1 ? ` ${count}` : ''}.md`),
    );
    if (!taken.has(comparablePath(path))) return path;
  }
}

/**
 * Turns changed paths into allowed paths that will still fit tomorrow: the day's note becomes `daily`, and a new note
 * its folder.
 */
export function suggestAllowedPaths(
  context: Context,
  changed: readonly string[],
  created: readonly string[],
): string[] {
  const target = (path: string) => {
    if (routeOf(context, path)?.name === 'daily') return 'daily';
    return (created.includes(path) && parentOf(path)) || path;
  };
  return [...new Set([...changed, ...created].map(target))];
}

async function fieldsFromJob(context: Context, jobId: string) {
  const record = await getRecord(context, jobId, 'job');
  if (record.status !== 'done')
    throw new SignoffError('refused', (t) => t.schedules.notProven(record.id, record.status));
  const { contract, plan } = jobOf(record.payload);
  const steps = (plan?.plan ?? []).map((step, at) => `${at + 1}. ${step}`);
  return {
    name: record.title,
    owner: lastEvent(record, 'claim')?.by,
    writes: suggestAllowedPaths(
      context,
      notesListed(record, [...WRITES, 'propose']),
      notesListed(record, ['add']),
    ),
    prompt: [contract.intent, '', ...steps].join('\n'),
  };
}

function withoutUnset<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}
