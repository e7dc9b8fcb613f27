import { spawn } from 'node:child_process';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { stripVTControlCharacters } from 'node:util';
import { causeOf } from '../../../src/core/base/errors';
import { decodeText } from '../../../src/core/base/text/decode';
import { scrubText } from '../../../src/core/monitoring/schedules/scrub';
import { codeOf } from '../../node/file-errors';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

interface ExitStatus {
  /** As a shell would give it. */
  readonly code: number;
  readonly signal?: NodeJS.Signals;
  /** The end of what it printed, if that went to a file. */
  readonly output: string;
}

/**
 * Runs a command on this process's own descriptors, and forwards signals to it. Node's pipes would change how it behaves:
 * they are sockets, which cannot be opened as /dev/stderr, and closing them kills what it leaves in the background.
 */
export async function wrapCommand(
  [file = '', ...args]: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<ExitStatus> {
  const printed = watchOutputFiles();
  // A terminal sends Ctrl-C to the command itself, and a second one makes many programs quit without tidying up.
  const forward = (signal: NodeJS.Signals) =>
    void ((signal !== 'SIGINT' || !isatty(0)) && child.kill(signal));
  for (const signal of FORWARDED) process.on(signal, forward);
  const child = spawn(file, args, { env, stdio: 'inherit' });

  const { output, ...ending } = await new Promise<ExitStatus>((done) => {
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
  // Redact before anything is cut, since the cut could remove the prefix by which a secret is recognised.
  return { ...ending, output: scrubText(stripVTControlCharacters(output)).trim() };
}

/** Enough that a private key among the last lines is still seen whole, and so redacted. */
const KEPT_BYTES = 16_384;

/**
 * Gives a function that reads the end of what has been added to stdout and stderr since, where they are regular files.
 */
function watchOutputFiles(): () => string {
  const files = [1, 2]
    .map((descriptor) => ({ descriptor, stats: fstatSync(descriptor) }))
    .filter(({ stats }) => stats.isFile())
    .filter(
      ({ stats: { dev, ino } }, at, all) =>
        at === all.findIndex(({ stats }) => stats.dev === dev && stats.ino === ino),
    );
  return () => files.map(({ descriptor, stats }) => addedTo(descriptor, stats.size)).join('\n');
}

function addedTo(descriptor: number, sizeBefore: number): string {
  let reader: number | undefined;
  try {
    // The shell opened the file write-only. On Linux this path opens it again for reading; elsewhere that fails.
    reader = openSync(`/dev/fd/${descriptor}`, 'r');
    const { size } = fstatSync(reader);
    const wasEmptied = size < sizeBefore;
    const start = Math.max(wasEmptied ? 0 : sizeBefore, size - KEPT_BYTES);
    const bytes = Buffer.alloc(size - start);
    const text = decodeText(bytes.subarray(0, readSync(reader, bytes, 0, bytes.length, start)));
    return start > (wasEmptied ? 0 : sizeBefore) ? text.slice(text.trimEnd().indexOf('\n') + 1) : text;
  } catch {
    return '';
  } finally {
    if (reader !== undefined) closeSync(reader);
  }
}
