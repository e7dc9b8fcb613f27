import * as fs from 'node:fs/promises';
import * as os from 'node:os';
import * as path from 'node:path';
import { machineOf, type Machine } from '../../../src/core/monitoring/schedules/import/machine';

export function schedulersMachine(vault: string, env: NodeJS.ProcessEnv): Machine {
  return machineOf({ fs, os, path, env }, vault);
}
