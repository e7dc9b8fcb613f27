import { membersOf, type JsonObject } from '../../../src/core/base/json';
import type { RegisteredHook } from '../clients/client';
import { TRUST_IN_CODEX } from '../clients/codex';
import { programsOnPath, type UserMachine } from '../clients/machine';
import type { Argv } from '../clients/quoting';
import { itemsOf, valueAt } from '../install/config/format';
import { OK, problem, type CheckContext, type CheckResult } from './check';
import { converse, type Outcome } from './converse';
import { CLIENT_INFO } from './start-server';

/**
 * Codex trusts a hook by a hash of its entry, and silently skips one that has changed since. How the hash is made is not
 * documented, so this asks Codex.
 */
export async function checkCodexTrust(
  { session: { machine, vault } }: CheckContext,
  hooks: readonly RegisteredHook[],
  limitMs: number,
): Promise<CheckResult> {
  const listed = await listCodexHooks(machine, vault, limitMs);
  if ('failure' in listed) {
    const message = `Codex ${listed.failure}, so it could not be asked whether it still trusts the hooks.`;
    return {
      state: 'unknown',
      findings: [{ level: 'note', message, fix: 'Start codex, and look in /hooks.' }],
    };
  }
  const running = listed.value.filter(
    ({ enabled, trustStatus }) => enabled !== false && ['trusted', 'managed'].includes(String(trustStatus)),
  );
  const skipped = hooks.filter(
    ({ event, command }) =>
      !running.some(
        (each) => each.command === command && String(each.eventName).toLowerCase() === event.toLowerCase(),
      ),
  );
  if (skipped.length === 0) return OK;
  const events = skipped.map(({ event }) => event).join(', ');
  return problem(
    'untrusted',
    `It skips the hook for ${events}: what you trusted has changed since.`,
    TRUST_IN_CODEX,
  );
}

/** The hooks that Codex finds for work in `folder`. */
export async function listCodexHooks(
  machine: UserMachine,
  folder: string,
  limitMs: number,
): Promise<Outcome<JsonObject[]>> {
  const [program] = programsOnPath(machine, 'codex');
  if (!program) return { failure: 'is not on PATH' };
  // Node does not start a `.cmd` shim itself.
  const start: Argv = /\.(?:cmd|bat)$/i.test(program) ? ['cmd.exe', '/d', '/c', program] : [program];
  return converse<JsonObject[]>({
    // With plugins on, Codex goes online for them as it starts.
    argv: [...start, 'app-server', '-c', 'features.plugins=false'],
    env: machine.env,
    limitMs,
    opening: { id: 1, method: 'initialize', params: { clientInfo: CLIENT_INFO } },
    hear({ id, result, method }, send) {
      if (method !== undefined || id === undefined) return undefined;
      if (result === undefined) return { failure: 'answered with an error' };
      if (id !== 1) return { value: itemsOf(valueAt(result, ['data', 0, 'hooks'])).map(membersOf) };
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [folder] } });
      return undefined;
    },
  });
}
