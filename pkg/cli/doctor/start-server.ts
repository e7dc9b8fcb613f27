import { version } from '../../../package.json';
import type { UserMachine } from '../clients/machine';
import type { Argv } from '../clients/quoting';
import { itemsOf, valueAt } from '../install/config/format';
import { converse } from './converse';

/**
 * Roughly the variables that Codex gives a server. An entry's own `env` is left out, since it can make Node run other
 * code.
 */
const PASSED_ON = /^(?:HOME|USERPROFILE|PATH|SYSTEMROOT|LOCALAPPDATA|XDG_STATE_HOME|TMPDIR|TEMP|LANG|TZ)$/i;

export const CLIENT_INFO = { name: 'signoff-doctor', version };

/** Starts the server and asks for its tools. Gives the reason if that fails. */
export async function startServer(
  machine: UserMachine,
  argv: Argv,
  limitMs: number,
): Promise<string | undefined> {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: CLIENT_INFO };
  const outcome = await converse({
    argv,
    env: Object.fromEntries(Object.entries(machine.env).filter(([name]) => PASSED_ON.test(name))),
    limitMs,
    opening: { id: 1, method: 'initialize', params },
    hear({ id, result, jsonrpc, method }, send) {
      if (jsonrpc !== '2.0') return { failure: 'printed something other than MCP' };
      if (method !== undefined) return undefined;
      if (result === undefined) return { failure: 'answered with an error' };
      if (id !== 1)
        return itemsOf(valueAt(result, ['tools'])).length > 0 ? { value: true } : { failure: 'has no tools' };
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list' });
      return undefined;
    },
  });
  return 'failure' in outcome ? outcome.failure : undefined;
}
