import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { importHermes } from '../../../src/core/app/import-hermes';
import { phraseOf, SignoffError } from '../../../src/core/base/errors';
import { DAY } from '../../../src/core/base/time-units';
import { importCodex } from '../../../src/core/monitoring/schedules/import/codex/import-codex';
import type { ImportReport } from '../../../src/core/monitoring/schedules/import/import-schedules';
import { importOpenClaw } from '../../../src/core/monitoring/schedules/import/openclaw/import-openclaw';
import type { SchedulerHost } from '../../../src/core/monitoring/schedules/import/scheduler-host';
import { listSchedules } from '../../../src/core/monitoring/schedules/operations';
import { shownState } from '../../../src/core/monitoring/schedules/schedule-json';
import { readDuration } from '../../../src/core/monitoring/schedules/timing';
import { en } from '../../../src/locales/en';
import { schedulersMachine, sqliteQuery } from '../../node/schedulers';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, EXIT, printable, table, type Reply } from '../program/output';
import { alarmLines } from './replies';

const IMPORTS = {
  hermes: importHermes,
  codex: importCodex,
  openclaw: (machine: SchedulerHost, home?: string) => importOpenClaw(machine, home, sqliteQuery()),
};
const LONGEST_WAIT = DAY;

export const scheduleImportCommand = defineCommand({
  usage: 'import <scheduler>',
  description:
    "make a schedule of each of a scheduler's jobs, and take in their runs; its files are only read",
  input: z.object({
    scheduler: z.enum(Object.keys(IMPORTS) as (keyof typeof IMPORTS)[]),
    home: z.optional(z.string()),
    watch: z.optional(z.boolean()),
    every: z.optional(z.string()),
  }),
  options: {
    home: '<dir> its folder (default: HERMES_HOME or ~/.hermes, CODEX_HOME or ~/.codex, OPENCLAW_STATE_DIR or ~/.openclaw)',
    watch: 'import again and again, until it is stopped',
    every: '<duration> with --watch, how often (default: 1m)',
  },
  async run(call, { scheduler, ...options }) {
    const operation = IMPORTS[scheduler](schedulersMachine(call.vault, call.terminal.env), options.home);
    const once = (periodic: boolean) => call.perform(operation, { periodic });
    const wait = waitOf(options.every, options.watch);
    return options.watch ? watch(call, once, wait) : replyTo(call, await once(false));
  },
});

function waitOf(every: string | undefined, watch = false): number {
  const wait = readDuration(every ?? '1m');
  if (wait !== undefined && wait <= LONGEST_WAIT && (watch || every === undefined)) return wait;
  throw new SignoffError(
    'invalid-input',
    () => '--every goes with --watch, and takes up to a day, such as 30s or 5m.',
  );
}

async function replyTo(call: Invocation, { found, ...report }: ImportReport): Promise<Reply> {
  const all = await call.perform(listSchedules, {});
  const schedules = all.schedules.filter(({ id, path }) => found.includes(id) || report.gone.includes(path));
  const lines = () => [
    `${counted(found.length, 'job')}. ${summaryOf(report)}`,
    ...table(
      schedules.map((each) => [each.name, each.owner, each.when, shownState(each)]),
      '  ',
    ),
    ...alarmLines(all.alarms),
    ...report.problems.map((problem) => `Problem with ${problem}`),
  ];
  const exitCode = report.problems.length > 0 ? EXIT.badInput : EXIT.done;
  return { json: { schedules, alarms: all.alarms, ...report }, lines, exitCode };
}

function summaryOf({ added, changed, gone, runs }: Omit<ImportReport, 'found'>): string {
  const counts = { added: added.length, changed: changed.length, gone: gone.length };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  return `${[...parts, ...(runs > 0 ? [counted(runs, 'new run')] : [])].join(', ') || 'Nothing new'}.`;
}

/**
 * Polls, since a missed run changes no file that could be watched. On a signal, the current import is finished first.
 */
async function watch(
  call: Invocation,
  once: (periodic: boolean) => Promise<ImportReport>,
  wait: number,
): Promise<undefined> {
  const stop = new AbortController();
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const abort = () => stop.abort();
  for (const signal of signals) process.on(signal, abort);
  let said: string | undefined;
  while (!stop.signal.aborted) {
    const report = await once(said !== undefined).catch((error: unknown): ImportReport => {
      return { found: [], added: [], changed: [], gone: [], runs: 0, problems: [phraseOf(error)(en)] };
    });
    const { added, changed, gone, runs, problems } = report;
    const isNews = added.length + changed.length + gone.length + runs > 0;
    const areProblemsNew = problems.join() !== said;
    if (call.options.json && (isNews || areProblemsNew))
      call.terminal.stdout.write(`${JSON.stringify({ added, changed, gone, runs, problems })}\n`);
    else if (!call.options.json) {
      if (isNews || (areProblemsNew && problems.length === 0))
        call.terminal.stdout.write(printable([summaryOf(report)]));
      if (areProblemsNew)
        call.terminal.stderr.write(printable(problems.map((problem) => `signoff: ${problem}`)));
    }
    said = problems.join();
    await sleep(wait, undefined, { signal: stop.signal }).catch(() => undefined);
  }
  for (const signal of signals) process.off(signal, abort);
}
