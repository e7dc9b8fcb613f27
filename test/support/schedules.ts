import { diskWitness } from '../../pkg/node/disk-witness';
import { addSchedule } from '../../src/core/monitoring/schedules/add-schedule';
import { listSchedules, showSchedule } from '../../src/core/monitoring/schedules/operations';
import { runOperations } from '../../src/core/monitoring/schedules/runs/operations';
import { scratchFolder } from './vault';
import { MAP, writable } from './writes';

export const DAILY_MAP = { ...MAP, routes: { ...MAP.routes, daily: { path: 'Daily', write: 'append' } } };

/** A vault in Shanghai, where it is 18:00 on 2026-12-25. Times are given as `12-25 22:15`, in that zone. */
export function scheduled(files = {}) {
  const { vault, write } = writable({ 'routes.json': DAILY_MAP, ...files });
  const { start, finish } = runOperations(diskWitness(vault.root, { XDG_STATE_HOME: scratchFolder() }));
  const cron = vault.as('cron');
  const at = (time) => vault.setNow(`${time < '06' ? 2027 : 2026}-${time.replace(' ', 'T')}+08:00`);
  return {
    vault,
    write,
    at,
    add: (name, fields = { cron: '15 22 * * *' }) => cron(addSchedule, { name, ...fields }),
    start: (name) => cron(start, { name }),
    finish: (name, input = {}) => cron(finish, { name, ...input }),
    /** One whole run, with `work` in between. */
    async run(name, time, { work, ...input } = {}) {
      at(time);
      const { id } = await cron(start, { name });
      await work?.(id);
      return cron(finish, { name, ...input });
    },
    show: (name, time) => (time && at(time), vault.person(showSchedule, { name })),
    alarms: async (time) => (time && at(time), (await vault.person(listSchedules)).alarms),
  };
}
