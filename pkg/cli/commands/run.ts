import * as z from 'zod/mini';
import { phraseOf } from '../../../src/core/base/errors';
import {
  finishRun,
  finishWrappedRun,
  listRunBreaches,
  startRun,
  startWrappedRun,
} from '../../../src/core/monitoring/schedules/runs/operations';
import { endOfOutput } from '../../../src/core/monitoring/schedules/runs/run-output';
import { shownState } from '../../../src/core/monitoring/schedules/schedule-json';
import { isFailing } from '../../../src/core/monitoring/schedules/status/judge-run';
import { showPause } from '../../../src/core/writes/config/pause-operations';
import { en } from '../../../src/locales/en';

import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { EXIT, printable } from '../program/output';
import { wrapWatchingGit } from './idle-commit';

const EXEC_HELP = `
The command's output, signals and exit code pass through. It finds SIGNOFF_VAULT, SIGNOFF_AGENT and SIGNOFF_RUN set, so
its own signoff writes belong to the run. It runs even if the run cannot be recorded, but not while agents are paused.
The end of its output is kept with the run only on Linux, and only if it goes to a file.

  15 22 * * *  signoff --vault ~/Vault --agent cron run exec nightly -- ./tidy.sh >>~/tidy.log 2>&1`;

export const runsCommand = defineCommand({
  usage: 'run',
  description: 'report the runs of a schedule, from cron, systemd, launchd or an agent',
  subcommands: [
    defineCommand({
      usage: 'exec <name> <command...>',
      description: 'run a command, given after --, as one run',
      input: z.object({ name: z.string(), command: z.array(z.string()) }),
      helpAfter: EXEC_HELP,
      run: (call, { name, command }) => exec(call, name, command),
    }),
    defineCommand({
      usage: 'start <name>',
      description: 'say that a run begins; prints its id, for write --run',
      input: startRun.input,
      async run(call, { name }) {
        const json = await start(call, startRun, name);
        return { json, lines: () => [json.id] };
      },
    }),
    defineCommand({
      usage: 'finish <name>',
      description: 'say how it ended; exits with 1 if an "ok" is not borne out',
      input: finishRun.input,
      options: {
        status: { help: '<status> quiet: it rightly did nothing', choices: true },
        summary: '<text> what it did, or the error',
        run: '<id> which run (default: your latest open one)',
      },
      async run(call, input) {
        const json = await call.perform(finishRun, input);
        const exitCode = json.state === 'unverified' ? EXIT.checkFailed : EXIT.done;
        return { json, lines: () => [`${json.name} is ${shownState(json)}. ${json.reason}`], exitCode };
      },
    }),
  ],
});

async function start(call: Invocation, operation: typeof startRun, name: string) {
  const started = await call.perform(operation, { name });
  if (!started.timed && call.terminal.stderr.isTTY)
    warn(call, `Put a cron or every property into ${started.path}, so that a missed run shows.`);
  return started;
}

/** The command runs even if the run cannot be recorded: a fault here must not stop someone's backup. */
async function exec(call: Invocation, name: string, words: readonly string[]): Promise<undefined> {
  const unrecorded = (error: unknown) => warn(call, `This run is not recorded. ${phraseOf(error)(en)}`);
  const started = await start(call, startWrappedRun, name).catch(async (error: unknown) => {
    if (await isPaused(call)) throw error;
    return unrecorded(error);
  });
  const own = started && { SIGNOFF_VAULT: call.vault, SIGNOFF_AGENT: call.agent, SIGNOFF_RUN: started.id };
  const { code, signal, output, isIdle } = await wrapWatchingGit(words, { ...call.terminal.env, ...own });

  if (started) {
    const ending =
      code === 0 || isIdle
        ? ({ status: isIdle ? 'quiet' : 'ok', summary: endOfOutput(output) } as const)
        : ({ status: 'failed', summary: `${signal ?? `Exit code ${code}`}.\n${output}` } as const);
    const finished = await call
      .perform(finishWrappedRun, { name, run: started.id, ...ending })
      .catch(unrecorded);
    if (code === 0 && finished?.state && isFailing(finished.state))
      warn(call, `${finished.name}: ${finished.reason}`);
    if (finished?.at) await warnOfBreaches(call, finished.at, finished.unlogged ?? []);
  }
  call.terminal.exitCode = code;
  // End by the same signal as the command. Otherwise a shell loop would go on, and systemd would report a failure.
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
