import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { runCommand } from '../../pkg/cli/commands/registry';
import { runHook } from '../../pkg/cli/hooks/run-hook';
import { scratchFolder } from './vault';

export const SCRIPT = resolve('dist/signoff.js');
const AS_TERMINAL = ['--require', resolve('test/support/as-terminal.cjs')];

/** The command, run in this process, in `folder` and with a home of its own. An object as `input` is sent as JSON. */
export const signoffIn = (folder) => commandIn(folder, runHere);

/** The same with the built command in a new process: for signals, descriptors, locks and the bundles themselves. */
export const builtSignoffIn = (folder) => commandIn(folder, runBuilt);

/** Stands in for `process`. */
export function fakeTerminal(words, { cwd, env, isTTY = false }) {
  const [stdin, stdout] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY }));
  const argv = [process.execPath, SCRIPT, ...words];
  return { argv, env, cwd: () => cwd, stdin, stdout, stderr: new PassThrough(), exitCode: 0, repeatDelay: 0 };
}

function commandIn(folder, run) {
  const home = scratchFolder();
  return async (args, { input = '', env = {}, terminal = false, cwd = folder } = {}) => {
    const words = typeof args === 'string' ? args.split(' ').filter(Boolean) : args;
    const result = await run(words, typeof input === 'string' ? input : JSON.stringify(input), {
      cwd,
      env: { HOME: home, USERPROFILE: home, TZ: process.env.TZ, ...env },
      isTTY: terminal,
    });
    return { ...result, json: words.includes('--json') ? JSON.parse(result.stdout) : undefined };
  };
}

/** Not the consumer for text, which drops a byte order mark. */
const text = async (stream) => (await buffer(stream)).toString();

/** A pipe gets all of its input at once. At a terminal, each line is typed when a question has been asked. */
function give({ stdin, stderr }, input, isTTY) {
  if (!isTTY) return void stdin.end(input);
  const lines = input.match(/.*\n|.+/g) ?? [];
  stderr.on('data', (shown) => {
    if (!/[\]:] $/.test(shown)) return;
    const line = lines.shift() ?? '';
    if (line.endsWith('\n')) stdin.write(line);
    else stdin.end(line);
  });
}

async function runHere(words, input, options) {
  const terminal = fakeTerminal(words, options);
  const printed = Promise.all([text(terminal.stdout), text(terminal.stderr)]);
  give(terminal, input, options.isTTY);
  await (words[0] === 'hook' ? runHook(terminal, () => text(terminal.stdin)) : runCommand(terminal));
  terminal.stdout.end();
  terminal.stderr.end();
  const [stdout, stderr] = await printed;
  return { code: terminal.exitCode, stdout, stderr };
}

function runBuilt(words, input, { cwd, env, isTTY }) {
  return new Promise((done, fail) => {
    const child = spawn(process.execPath, [...(isTTY ? AS_TERMINAL : []), SCRIPT, ...words], { cwd, env });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
    child.on('error', fail);
    child.on('close', (code) => done({ code, ...output }));
    // A command that needs no input may be gone before it is sent.
    child.stdin.on('error', () => undefined);
    give(child, input, isTTY);
  });
}
