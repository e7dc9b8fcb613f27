import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { scratchFolder } from './vault';

const SCRIPT = resolve('dist/signoff.js');
const AS_TERMINAL = ['--require', resolve('test/support/as-terminal.cjs')];

/** The built command, run in `folder` with a home of its own. An object as `input` is sent as JSON. */
export function signoffIn(folder) {
  const home = scratchFolder();
  return (args, { input = '', env = {}, terminal = false, cwd = folder } = {}) =>
    new Promise((done, fail) => {
      const words = typeof args === 'string' ? args.split(' ').filter(Boolean) : args;
      const child = spawn(process.execPath, [...(terminal ? AS_TERMINAL : []), SCRIPT, ...words], {
        cwd,
        env: { HOME: home, USERPROFILE: home, TZ: process.env.TZ, ...env },
      });
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr'])
        child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
      child.on('error', fail);
      child.on('close', (code) =>
        done({ code, ...output, json: words.includes('--json') ? JSON.parse(output.stdout) : undefined }),
      );
      // A command that needs no input may be gone before it is sent.
      child.stdin.on('error', () => undefined);
      child.stdin.end(typeof input === 'string' ? input : JSON.stringify(input));
    });
}
