import { hermesMemoryOn } from '../assistant/memory/hermes-memory';
import { recordFullness } from '../assistant/memory/usage';
import { readHermes } from '../monitoring/schedules/import/hermes/read-hermes';
import { importSchedules } from '../monitoring/schedules/import/import-schedules';
import type { SchedulerHost } from '../monitoring/schedules/import/scheduler-host';

/** Makes the operation that imports Hermes's jobs and runs, and records how full its memory is. */
export function importHermes(machine: SchedulerHost, home?: string) {
  return importSchedules(readHermes(machine, home), (context) =>
    recordFullness(context, hermesMemoryOn(machine, home)),
  );
}
