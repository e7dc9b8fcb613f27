import * as fs from 'node:fs/promises';
import { hostname } from 'node:os';
import * as path from 'node:path';
import {
  schedulerHostOf,
  type SchedulerHost,
} from '../../../src/core/monitoring/schedules/import/scheduler-host';
import { homeFolder } from '../home-folder';

export function schedulersMachine(vault: string, env: NodeJS.ProcessEnv): SchedulerHost {
  return schedulerHostOf({ fs, os: { hostname, homedir: () => homeFolder(env) }, path, env }, vault);
}
