import * as fs from 'node:fs/promises';
import { hostname } from 'node:os';
import * as path from 'node:path';
import { hermesMemoryOn, type HermesMemory } from '../../src/core/assistant/memory/hermes-memory';
import {
  schedulerHostOf,
  type SchedulerHost,
} from '../../src/core/monitoring/schedules/import/scheduler-host';
import type { QueryDatabase } from '../../src/core/monitoring/schedules/import/openclaw/store';
import { homeFolder } from './user-folders';

export function schedulersMachine(vault: string, env: NodeJS.ProcessEnv): SchedulerHost {
  return schedulerHostOf({ fs, os: { hostname, homedir: () => homeFolder(env) }, path, env }, vault);
}

/** The part of `node:sqlite` that is used. The types of Node 20 lack it. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: true },
  ) => {
    exec(sql: string): void;
    prepare(sql: string): { all(...values: string[]): ReturnType<QueryDatabase> };
    close(): void;
  };
}

/** It is undefined before Node 22.13. */
export function sqliteQuery(): QueryDatabase | undefined {
  const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  return (
    sqlite &&
    ((file, sql, ...values) => {
      const database = new sqlite.DatabaseSync(file, { readOnly: true });
      try {
        database.exec('PRAGMA busy_timeout = 2000');
        return database.prepare(sql).all(...values);
      } finally {
        database.close();
      }
    })
  );
}

/** The memory of the Hermes on this computer: in `home`, else where the environment says. */
export function hermesMemory(env: NodeJS.ProcessEnv, home?: string): HermesMemory {
  return () => hermesMemoryOn(schedulersMachine('', env), home)();
}
