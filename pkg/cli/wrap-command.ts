import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { stripVTControlCharacters } from 'node:util';
import { causeOf } from '../../src/core/base/errors';
import { MAX_OUTPUT_LENGTH } from '../../src/core/monitoring/schedules/runs/run-history';
import { scrubText } from '../../src/core/monitoring/schedules/scrub';
import { codeOf } from '../node/file-errors';
import { watchOutputFiles } from './output-files';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

export interface Ending {
  /** As a shell would give it. */
  readonly code: number;
  readonly signal?: NodeJS.Signals;
  /** The end of what it printed, if that went to a file. */
  readonly output: string;
}

/**
 * Runs a command with this process's signals and its very descriptors. Node's pipes would change it: they are sockets,
 * which cannot be opened as /dev/stderr, and their closing kills what it leaves running.
 */
export async function wrapCommand(
  [file = '', ...args]: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Ending> {
  const printed = watchOutputFiles();
  // A terminal sends Ctrl-C to the command itself, and a second one makes many programs quit without tidying up.
  const forward = (signal: NodeJS.Signals) =>
    void ((signal !== 'SIGINT' || !isatty(0)) && child.kill(signal));
  for (const signal of FORWARDED) process.on(signal, forward);
  const child = spawn(file, args, { env, stdio: 'inherit' });

  const { output, ...ending } = await new Promise<Ending>((done) => {
    child.once('exit', (code, signal) =>
      done({
        ...(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 1 }),
        output: printed(),
      }),
    );
    child.once('error', (error) => {
      const message = `signoff: ${file} could not be started: ${causeOf(error)}\n`;
      process.stderr.write(message);
      done({ code: codeOf(error) === 'ENOENT' ? 127 : 126, output: message });
    });
  });
  for (const signal of FORWARDED) process.off(signal, forward);
  // Before the cut, which could part a secret from what marks it as one.
  const scrubbed = scrubText(stripVTControlCharacters(output));
  return { ...ending, output: scrubbed.trim().slice(-(MAX_OUTPUT_LENGTH - 50)) };
}
