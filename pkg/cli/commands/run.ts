import { Option, type Command } from 'commander';
import { phraseOf } from '../../../src/core/base/errors';
import {
  listRunBreaches,
  REPORTED_OUTCOMES,
  runOperations,
} from '../../../src/core/monitoring/schedules/runs/operations';
import { isFailing } from '../../../src/core/monitoring/schedules/status/timeline';
import { showPause } from '../../../src/core/writes/config/pause-operations';
import { en } from '../../../src/locales/en';
import { diskWitness } from '../../node/disk-witness';
import { respond, type Invocation } from '../program/invocation';
import { EXIT, printable } from '../program/output';
import { wrapCommand } from './child-process';

interface FinishOptions {
  readonly status: (typeof REPORTED_OUTCOMES)[number];
  readonly summary?: string;
  readonly run?: string;
}

const EXEC_HELP = `
The command's output, signals and exit code pass through. It finds SIGNOFF_VAULT, SIGNOFF_AGENT and SIGNOFF_RUN set, so
its own signoff writes belong to the run. It runs even if the run cannot be recorded, but not while agents are paused.
The end of its output is kept with the run only on Linux, and only if it goes to a file.

  15 22 * * *  signoff --vault ~/Vault --agent cron run exec nightly -- ./tidy.sh >>~/tidy.log 2>&1`;

const operationsOf = (call: Invocation) => runOperations(diskWitness(call.vault, call.terminal.env));

export function addRunCommands(program: Command): void {
  const run = program
    .command('run')
    .description('report the runs of a schedule, from cron, systemd, launchd or an agent');

  run
    .command('exec <name> <command...>')
    .description('run a command, given after --, as one run')
    .addHelpText('after', EXEC_HELP)
    .action(respond(exec));

  run
    .command('start <name>')
    .description('say that a run begins; prints its id, for write --run')
    .action(
      respond(async (call, name: string) => {
        const json = await start(call, name);
        return { json, lines: () => [json.id] };
      }),
    );

  run
    .command('finish <name>')
    .description('say how it ended; exits with 1 if an "ok" is not borne out')
    .addOption(
      new Option('--status <status>', 'quiet: it rightly did nothing')
        .choices(REPORTED_OUTCOMES)
        .default('ok'),
    )
    .option('--summary <text>', 'what it did, or the error')
    .option('--run <id>', 'which run (default: your latest open one)')
    .action(
      respond(async (call, name: string, options: FinishOptions) => {
        const json = await call.perform(operationsOf(call).finish, { name, ...options });
        const exitCode = json.state === 'unverified' ? EXIT.checkFailed : EXIT.done;
        return { json, lines: () => [`${json.name} is ${json.state}. ${json.reason}`], exitCode };
      }),
    );
}

async function start(call: Invocation, name: string) {
  const started = await call.perform(operationsOf(call).start, { name });
  if (!started.timed && call.terminal.stderr.isTTY)
    warn(call, `Put a cron or every property into ${started.path}, so that a missed run shows.`);
  return started;
}

/** A watcher must not be the reason that a backup does not run. */
async function exec(call: Invocation, name: string, words: readonly string[]): Promise<undefined> {
  const unrecorded = (error: unknown) => warn(call, `This run is not recorded. ${phraseOf(error)(en)}`);
  const started = await start(call, name).catch(async (error: unknown) => {
    if (await isPaused(call)) throw error;
    return unrecorded(error);
  });
  const own = started && { SIGNOFF_VAULT: call.vault, SIGNOFF_AGENT: call.agent, SIGNOFF_RUN: started.id };
  const { code, signal, output } = await wrapCommand(words, { ...call.terminal.env, ...own });

  if (started) {
    const summary = code === 0 ? output : `${signal ?? `Exit code ${code}`}. ${output}`;
    const input = { name, run: started.id, status: code === 0 ? 'ok' : 'failed', summary } as const;
    const finished = await call.perform(operationsOf(call).finish, input).catch(unrecorded);
    if (code === 0 && finished?.state && isFailing(finished.state))
      warn(call, `${finished.name}: ${finished.reason}`);
    if (finished?.at) await warnOfBreaches(call, finished.at, finished.unlogged ?? []);
  }
  call.terminal.exitCode = code;
  // A shell stops its loop, and systemd calls it a clean stop, only if this ends by the signal too.
  if (signal && ['SIGINT', 'SIGTERM', 'SIGHUP'].includes(signal)) {
    process.once('beforeExit', () => process.removeAllListeners(signal).kill(process.pid, signal));
  }
}

async function warnOfBreaches(
  call: Invocation,
  at: string,
  changes: readonly { path: string }[],
): Promise<void> {
  const input = { startedAt: Date.parse(at), unlogged: changes.map(({ path }) => path) };
  try {
    for (const { path, message } of await call.perform(listRunBreaches, input))
      warn(call, `${path}: ${message}`);
  } catch (error) {
    warn(call, `This run is not audited. ${phraseOf(error)(en)}`);
  }
}

async function isPaused(call: Invocation): Promise<boolean> {
  try {
    return (await call.perform(showPause, {})) !== undefined;
  } catch {
    return false;
  }
}

function warn(call: Invocation, message: string): undefined {
  call.terminal.stderr.write(printable([`signoff: ${message}`]));
}
