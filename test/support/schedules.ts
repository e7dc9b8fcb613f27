import { snapshot } from '../../src/core/app/changes/snapshot';
import { addSchedule } from '../../src/core/monitoring/schedules/add-schedule';
import { listSchedules, showSchedule } from '../../src/core/monitoring/schedules/operations';
import { finishRun, startRun } from '../../src/core/monitoring/schedules/runs/operations';

import { MAP, writable } from './writes';

export const DAILY_MAP = { ...MAP, routes: { ...MAP.routes, daily: { path: 'Daily', write: 'append' } } };

/** A vault in Shanghai, where it is 18:00 on 2026-12-25. Times are given as `12-25 22:15`, in that zone. */
export function scheduled(files = {}, reporter = 'cron') {
  const { vault, write } = writable({ 'routes.json': DAILY_MAP, ...files });
  const cron = vault.as(reporter);
  const at = (time) => vault.setNow(`${time < '06' ? 2027 : 2026}-${time.replace(' ', 'T')}+08:00`);
  return {
    vault,
    write,
    at,
    snapshot: () => cron(snapshot),
    add: (name, fields = { cron: '15 22 * * *' }) => cron(addSchedule, { name, ...fields }),
    start: (name) => cron(startRun, { name }),
    finish: (name, input = {}) => cron(finishRun, { name, ...input }),
    /** One whole run, with `work` in between. */
    async run(name, time, { work, ...input } = {}) {
      at(time);
      const { id } = await cron(startRun, { name });
      await work?.(id);
      return cron(finishRun, { name, ...input });
    },
    show: (name, time) => (time && at(time), vault.person(showSchedule, { name })),
    alarms: async (time) => (time && at(time), (await vault.person(listSchedules)).alarms),
  };
}
