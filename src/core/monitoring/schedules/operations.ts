import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { timestampIn } from '../../base/time';
import { filledText } from '../../base/validation';
import { checkRulesKnown } from '../../vault/config/find-route-map';
import { defineOperation } from '../../vault/operation';
import { lockedFolders } from '../../vault/unreadable';
import { editLogged } from '../../writes/commit';
import { appendLog } from '../../writes/log/append-log';
import { loadAudit } from '../audit/findings';
import { setsOfRun } from './runs/run-sets';
import { getSchedule } from './load-schedules';
import { loadLongRunHistory } from './runs/run-history';
import { firstDueOf } from './schedule';
import { alarmJson, scheduleJson } from './schedule-json';
import { withProperties } from './schedule-note';
import { saveAcknowledgement } from './status/acknowledgements';
import { checkSchedules } from './status/check-schedules';
import { judgeSchedule } from './status/schedule-status';

const name = filledText;

export const listSchedules = defineOperation({
  name: 'schedule.list',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    checkRulesKnown(context.control);
    const { statuses, alarms, unreadable } = await checkSchedules(context);
    return {
      schedules: statuses.map((status) => scheduleJson(status, context)),
      alarms: alarms.map((alarm) => alarmJson(alarm, context)),
      unreadable: [
        ...unreadable.map(({ path, cause }) => ({ path, message: cause(context.t) })),
        ...lockedFolders(context, await context.files.list(context.control.folders.schedules)),
      ],
    };
  },
});

export const showSchedule = defineOperation({
  name: 'schedule.show',
  access: 'read',
  input: z.object({ name }),
  run: async (context, input) => {
    const schedule = await getSchedule(context, input.name);
    const status = await judgeSchedule(context, schedule, await loadLongRunHistory(context, schedule));
    const json = scheduleJson(status, context);
    const hasChanges = json.runs.some(({ writes, unlogged }) => writes.length + unlogged.length > 0);
    const sets = hasChanges ? (await loadAudit(context)).sets : [];
    const runs = json.runs.map((run) => ({ ...run, changeSets: setsOfRun(sets, run).map(({ id }) => id) }));
    return { ...json, runs, prompt: schedule.prompt };
  },
});

/**
 * Marks a schedule as paused or resumed. The job itself must be paused in its scheduler. Nothing that was due meanwhile
 * counts as missed.
 */
export const markPaused = defineOperation({
  name: 'schedule.pause',
  access: 'report',
  input: z.object({ name, paused: z.boolean() }),
  run: async (context, { paused, ...input }) => {
    const {
      id,
      name: summary,
      path,
      origin,
      timing,
      paused: wasPaused,
    } = await getSchedule(context, input.name);
    if (origin) throw new SignoffError('refused', (t) => t.schedules.pauseThere(summary, origin.scheduler));
    const [now, { timezone }] = [context.clock.now(), context.control.policy];
    const restart = wasPaused &&
      !paused && {
        signoff_since: timestampIn(now, timezone),
        signoff_first_due: firstDueOf(timing, now, timezone),
      };
    const edit = (text: string) => withProperties(text, { paused, ...restart }, path);
    await editLogged(context, path, edit, {
      action: paused ? 'schedule.pause' : 'schedule.resume',
      summary,
      schedule: id,
    });
    return showSchedule.run(context, { name: id });
  },
});

export const setAllowedPaths = defineOperation({
  name: 'schedule.bound',
  access: 'decide',
  input: z.object({ name, writes: z.array(filledText).check(z.minLength(1)) }),
  run: async (context, { writes, ...input }) => {
    const { id, name: summary, path } = await getSchedule(context, input.name);
    await editLogged(context, path, (text) => withProperties(text, { writes }, path), {
      action: 'schedule.bound',
      summary,
      schedule: id,
    });
  },
});

export const setExpects = defineOperation({
  name: 'schedule.expect',
  access: 'decide',
  input: z.object({ name, expects: z.array(filledText).check(z.minLength(1)) }),
  run: async (context, { expects, ...input }) => {
    const { id, name: summary, path } = await getSchedule(context, input.name);
    await editLogged(context, path, (text) => withProperties(text, { expects }, path), {
      action: 'schedule.expect',
      summary,
      schedule: id,
    });
  },
});

/**
 * Takes an alarm out of the Inbox until the schedule has a different problem. The schedule's state stays what it is.
 */
export const acknowledgeAlarm = defineOperation({
  name: 'schedule.acknowledge',
  access: 'decide',
  input: z.object({ path: z.string(), key: z.string() }),
  run: async (context, { path, key }) => {
    const alarm = (await checkSchedules(context)).alarms.find(
      (each) => each.path === path && each.key === key,
    );
    if (!alarm) return;
    for (const subject of alarm.subjects) await saveAcknowledgement(context, path, subject);
    await appendLog(context, {
      action: 'schedule.acknowledge',
      summary: (t) => `${alarm.name} — ${alarm.reason(t)}`,
      paths: [path],
    });
  },
});
