import * as fs from 'node:fs/promises';
import { hostname } from 'node:os';
import * as path from 'node:path';
import { hermesMemoryOn, type HermesMemory } from '../../src/core/assistant/memory/hermes-memory';
import {
  schedulerHostOf,
  type SchedulerHost,
} from '../../src/core/monitoring/schedules/import/scheduler-host';
import { homeFolder } from './user-folders';

export function schedulersMachine(vault: string, env: NodeJS.ProcessEnv): SchedulerHost {
  return schedulerHostOf({ fs, os: { hostname, homedir: () => homeFolder(env) }, path, env }, vault);
}

/** The memory of the Hermes on this computer: in `home`, else where the environment says. */
export function hermesMemory(env: NodeJS.ProcessEnv, home?: string): HermesMemory {
  return () => hermesMemoryOn(schedulersMachine('', env), home)();
}
