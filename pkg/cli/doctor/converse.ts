import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { membersOf, readJson, type JsonObject } from '../../../src/core/base/json';
import { codeOf } from '../../node/file-errors';
import type { Argv } from '../clients/quoting';

export type Outcome<Value> = { readonly value: Value } | { readonly failure: string };

interface Conversation<Value> {
  readonly argv: Argv;
  readonly env: NodeJS.ProcessEnv;
  readonly limitMs: number;
  readonly opening: object;
  /** Is given each line that the program prints, until it gives an outcome. */
  readonly hear: (message: JsonObject, send: (message: object) => void) => Outcome<Value> | undefined;
}

/** Starts a program that speaks in lines of JSON, and ends it afterwards. A failure never quotes its output. */
export function converse<Value>(conversation: Conversation<Value>): Promise<Outcome<Value>> {
  const { argv, env, limitMs, opening, hear } = conversation;
  const [command, ...args] = argv;
  const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let timer: NodeJS.Timeout | undefined;

  return new Promise<Outcome<Value>>((done) => {
    const fail = (failure: string) => done({ failure });
    timer = setTimeout(() => fail(`gave no answer in ${limitMs / 1000} seconds`), limitMs);
    child.on('error', (error) => fail(`could not be run (${codeOf(error)})`));
    child.on('close', (code, signal) => fail(`ended with ${signal ?? `code ${code}`} before it answered`));
    // Writing to a program that has ended fails, and the `close` listener already reports that.
    child.stdin.on('error', () => undefined);
    createInterface({ input: child.stdout }).on('line', (line) => {
      const outcome = hear(membersOf(readJson(line).value), send);
      if (outcome) done(outcome);
    });
    send(opening);
  }).finally(() => {
    clearTimeout(timer);
    // The program may be a launcher. What that started ends when its input does.
    child.stdin.destroy();
    child.kill('SIGKILL');
    child.stdout.destroy();
  });
}
