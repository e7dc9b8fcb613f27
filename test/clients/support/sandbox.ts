import { spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

const SCRIPT = resolve('dist/signoff.js');
const AS_TERMINAL = resolve('test/support/as-terminal.cjs');
/** Shorter than a test's own limit, so that a program which hangs is ended and its output is shown. */
const LIMIT_MS = 300_000;

export interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  /** Both streams. */
  readonly output: string;
}

interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Typed at each question. */
  readonly answer?: string;
}

/** A scratch home and vault. Programs in it get `env`, and nothing of this process's environment. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'signoff-client-')));
  readonly home = join(this.root, 'home');
  readonly vault = join(this.root, 'work', 'My notes 笔记');
  readonly env: NodeJS.ProcessEnv;

  constructor(clientFolder: string) {
    const bin = join(this.root, 'bin');
    for (const folder of [this.home, this.vault, bin]) mkdirSync(folder, { recursive: true });
    symlinkSync(SCRIPT, join(bin, 'signoff'));
    const path = [bin, clientFolder, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
    this.env = { HOME: this.home, PATH: path, SHELL: '/bin/bash', LANG: 'C.UTF-8' };
  }

  /** A relative path is in the vault. */
  path(file: string): string {
    return resolve(this.vault, file.replace(/^~/, this.home));
  }

  read(file: string): string | undefined {
    return existsSync(this.path(file)) ? readFileSync(this.path(file), 'utf8') : undefined;
  }

  write(file: string, content: string | object): void {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }

  run(command: string, args: readonly string[], options: RunOptions = {}): Promise<Finished> {
    const { cwd = this.vault, env, answer } = options;
    const child = spawn(command, args, { cwd, env: { ...this.env, ...env, PWD: cwd }, timeout: LIMIT_MS });
    let [stdout, output] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      stdout += chunk;
      output += chunk;
    });
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      // The command takes a key that comes at once for one that was meant for something else.
      if (answer && /[\]:] $/.test(chunk)) setTimeout(() => child.stdin.write(`${answer}\n`), 1000);
    });
    if (!answer) child.stdin.end();
    return new Promise((done, fail) =>
      child.on('error', fail).on('close', (code) => done({ code, stdout, output })),
    );
  }

  /** Runs `signoff`, which must succeed, and gives its JSON. */
  async signoff<Json = unknown>(...args: string[]): Promise<Json> {
    const { code, stdout, output } = await this.run('signoff', [...args, '--json']);
    if (code !== 0) throw new Error(`signoff ${args.join(' ')} ended with ${code}:\n${output}`);
    return JSON.parse(stdout) as Json;
  }

  /** Runs `signoff` as the person at a terminal, who says yes. */
  asPerson(...args: string[]): Promise<Finished> {
    return this.run(process.execPath, ['--require', AS_TERMINAL, SCRIPT, ...args], { answer: 'y' });
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
