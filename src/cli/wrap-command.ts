import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { causeOf } from '../core/errors';
import { MAX_OUTPUT_LENGTH } from '../core/schedules/run-history';
import { redact } from '../core/secrets/redact';
import { codeOf } from '../node/file-errors';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
/** Enough that a private key among the last lines is still seen whole, and so redacted. */
const KEPT_BYTES = 16_384;
/** A process that the command left running may hold its pipes open for good. */
const DRAIN_MS = 1000;

export interface Ending {
  /** As a shell would give it. */
  readonly code: number;
  readonly signal?: NodeJS.Signals;
  /** The end of what it printed. */
  readonly output: string;
}

/** Runs a command with this process's input, output and signals. A terminal is handed over as it is, and so not recorded. */
export async function wrapCommand(
  [file = '', ...args]: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Ending> {
  const outputs = [process.stdout, process.stderr];
  const child = spawn(file, args, {
    env,
    stdio: ['inherit', ...outputs.map(({ isTTY }) => (isTTY ? 'inherit' : 'pipe'))],
  });
  let tail = Buffer.alloc(0);
  const pipes = [child.stdout, child.stderr];
  outputs.forEach((output, at) => {
    pipes[at]
      ?.on('data', (chunk: Buffer) => (tail = Buffer.concat([tail, chunk]).subarray(-KEPT_BYTES)))
      .pipe(output);
    output.on('error', () => pipes[at]?.destroy());
  });
  // A terminal sends Ctrl-C to the command itself, and a second one makes many programs quit without tidying up.
  const forward = (signal: NodeJS.Signals) =>
    void ((signal !== 'SIGINT' || !process.stdin.isTTY) && child.kill(signal));
  for (const signal of FORWARDED) process.on(signal, forward);

  const closed = new Promise((done) => child.once('close', done));
  const ending = await new Promise<Omit<Ending, 'output'>>((done) => {
    child.once('exit', (code, signal) =>
      done(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 1 }),
    );
    child.once('error', (error) => {
      const message = `signoff: ${file} could not be started: ${causeOf(error)}\n`;
      process.stderr.write((tail = Buffer.from(message)));
      done({ code: codeOf(error) === 'ENOENT' ? 127 : 126 });
    });
  });
  // While a slow reader holds our own output up, the command's is not at its end.
  do await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  while (pipes.some((pipe) => pipe && !pipe.destroyed && pipe.isPaused()));
  for (const pipe of pipes) pipe?.destroy();
  for (const signal of FORWARDED) process.off(signal, forward);
  return {
    ...ending,
    output: redact(stripVTControlCharacters(tail.toString()))
      .trim()
      .slice(-(MAX_OUTPUT_LENGTH - 50)),
  };
}
