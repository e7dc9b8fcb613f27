import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { version } from '../../../package.json';
import { membersOf, readJson } from '../../../src/core/base/json';
import { codeOf } from '../../node/file-errors';
import type { UserMachine } from '../clients/machine';
import type { Argv } from '../clients/quoting';
import { itemsOf, valueAt } from '../install/config/format';

/**
 * Roughly the variables that Codex gives a server. An entry's own `env` is left out, since it can make Node run other
 * code.
 */
const PASSED_ON = /^(?:HOME|USERPROFILE|PATH|SYSTEMROOT|LOCALAPPDATA|XDG_STATE_HOME|TMPDIR|TEMP|LANG|TZ)$/i;

const INITIALIZE = {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'signoff-doctor', version },
};

/** Starts the server and asks for its tools. Gives the reason if that fails, without quoting the server's output. */
export function startServer(
  machine: UserMachine,
  [command, ...args]: Argv,
  limitMs: number,
): Promise<string | undefined> {
  const env = Object.fromEntries(Object.entries(machine.env).filter(([name]) => PASSED_ON.test(name)));
  const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let timer: NodeJS.Timeout | undefined;

  return new Promise<string | undefined>((done) => {
    timer = setTimeout(() => done(`gave no answer in ${limitMs / 1000} seconds`), limitMs);
    child.on('error', (error) => done(`could not be run (${codeOf(error)})`));
    child.on('close', (code, signal) =>
      done(`ended with ${signal ?? `code ${code}`} before it listed its tools`),
    );
    // Writing to a server that has ended fails, and the `close` listener already reports that.
    child.stdin.on('error', () => undefined);
    createInterface({ input: child.stdout }).on('line', (line) => {
      const { id, result, jsonrpc, method } = membersOf(readJson(line).value);
      if (jsonrpc !== '2.0') return done('printed something other than MCP');
      if (method !== undefined) return undefined;
      if (result === undefined) return done('answered with an error');
      if (id !== 1) return done(itemsOf(valueAt(result, ['tools'])).length > 0 ? undefined : 'has no tools');
      send({ method: 'notifications/initialized' });
      return send({ id: 2, method: 'tools/list' });
    });
    send({ id: 1, method: 'initialize', params: INITIALIZE });
  }).finally(() => {
    clearTimeout(timer);
    child.kill('SIGKILL');
    child.stdout.destroy();
  });
}
