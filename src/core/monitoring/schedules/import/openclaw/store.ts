import { isObject, membersOf, readJson, type JsonObject } from '../../../../base/json';
import { withoutBom } from '../../../../base/text/decode';
import { en } from '../../../../../locales/en';
import type { SchedulerHost } from '../scheduler-host';
import { trimmedText } from '../scheduler-snapshot';

/** This many of a job's latest runs are read. */
const MOST_READ = 50;
// Only the command reads OpenClaw, so this is not in the plugin's catalogue.
const NO_SQLITE =
  'OpenClaw keeps its jobs in SQLite, which needs Node 22.13 or later. Run signoff with the Node that runs OpenClaw.';

/** Runs one query on a SQLite file that it opens read-only. */
export type QueryDatabase = (file: string, sql: string, ...values: string[]) => JsonObject[];

/** OpenClaw's jobs and runs in the shape of its JSON files, wherever this version keeps them. */
export interface Store {
  /** Each has its `state`. */
  readonly jobs: readonly JsonObject[];
  /** The entries of a job's ended runs, in any order. */
  entriesOf(jobId: string): Promise<JsonObject[]>;
}

/** Gives undefined where there is no list of jobs. Version 2026.6.1 moved the files into a database and renamed them. */
export async function openStore(
  machine: SchedulerHost,
  home: string,
  query: QueryDatabase | undefined,
): Promise<Store | undefined> {
  const database = `${home}/state/openclaw.sqlite`;
  if ((await machine.modifiedAt(database)) === null) return storeInFiles(machine, home);
  const stored = query && storeInDatabase((sql, ...values) => query(database, sql, ...values), home);
  const isMigrated = (await machine.modifiedAt(`${home}/cron/jobs.json.migrated`)) !== null;
  const files = isMigrated || stored?.jobs.length ? undefined : await storeInFiles(machine, home);
  if (!query && !files) throw new Error(NO_SQLITE);
  return files ?? stored;
}

async function storeInFiles(machine: SchedulerHost, home: string): Promise<Store | undefined> {
  const readWhole = async (name: string) => {
    const text = await machine.read(`${home}/cron/${name}`);
    const { value, problem } = readJson(withoutBom(text ?? 'null'));
    if (problem) throw new Error(`cron/${name}: ${en.schedules.atLine(problem.line, problem.cause(en))}`);
    return value;
  };
  const list = await readWhole('jobs.json');
  if (list === null) return undefined;
  const jobs = isObject(list) ? list.jobs : list;
  if (!Array.isArray(jobs) || !jobs.every(isObject))
    throw new Error(`cron/jobs.json: ${en.schedules.noJobList}`);
  const states = membersOf(membersOf(await readWhole('jobs-state.json')).jobs);
  return {
    jobs: jobs.map((job) => {
      const id = trimmedText(job.id ?? job.jobId);
      return { ...job, ...membersOf(states[id]), id };
    }),
    async entriesOf(jobId) {
      const text = /[\\/\0]/.test(jobId) ? null : await machine.read(`${home}/cron/runs/${jobId}.jsonl`);
      // The last line may be half written.
      return (text ?? '')
        .trim()
        .split('\n')
        .slice(-MOST_READ)
        .map(objectIn)
        .filter(({ action }) => action === 'finished');
    },
  };
}

function storeInDatabase(query: (sql: string, ...values: string[]) => JsonObject[], home: string) {
  const has = (table: string, column: string) =>
    query('SELECT 1 FROM pragma_table_info(?) WHERE name = ?', table, column).length > 0;
  if (!has('cron_jobs', 'job_json')) return undefined;
  const rows = query('SELECT * FROM cron_jobs ORDER BY updated_at DESC');
  // A home that was moved leaves its old jobs behind under another key.
  const keys = rows.map((row) => trimmedText(row.store_key));
  const key = keys.find((each) => each.replaceAll('\\', '/') === `${home}/cron/jobs.json`) ?? keys[0];
  const [hasLogs, hasTasks] = [has('cron_run_logs', 'entry_json'), has('task_runs', 'detail_json')];
  const logged = (jobId: string) =>
    query(
      `SELECT entry_json FROM cron_run_logs WHERE job_id = ? ORDER BY ts DESC LIMIT ${MOST_READ}`,
      jobId,
    ).map((row) => objectIn(row.entry_json));
  const asTasks = (jobId: string) =>
    query(
      `SELECT * FROM task_runs WHERE runtime = 'cron' AND source_id = ? AND ended_at IS NOT NULL
       AND detail_json LIKE '%"cron-run"%' ORDER BY ended_at DESC LIMIT ${MOST_READ}`,
      jobId,
    ).map((row) => ({
      error: row.error,
      summary: row.terminal_summary,
      runAtMs: row.started_at,
      ...objectIn(row.detail_json),
      ts: row.ended_at,
    }));
  return {
    jobs: rows.filter((_, at) => keys[at] === key).map(jobInRow),
    entriesOf: (jobId: string) =>
      Promise.resolve([...(hasLogs ? logged(jobId) : []), ...(hasTasks ? asTasks(jobId) : [])]),
  };
}

/** The first versions with a database keep a job's state in columns too. */
function jobInRow(row: JsonObject): JsonObject {
  const columns = {
    runningAtMs: row.running_at_ms,
    lastRunAtMs: row.last_run_at_ms,
    lastRunStatus: row.last_run_status,
    lastError: row.last_error,
    lastDurationMs: row.last_duration_ms,
  };
  return {
    ...objectIn(row.job_json),
    id: row.job_id,
    updatedAtMs: row.runtime_updated_at_ms ?? row.updated_at,
    state: { ...columns, ...objectIn(row.state_json) },
  };
}

function objectIn(json: unknown): JsonObject {
  return membersOf(readJson(trimmedText(json)).value);
}
