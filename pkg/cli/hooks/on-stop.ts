import { askForHandoff } from '../../../src/core/app/hooks/missing-handoff';
import { openContext } from '../../../src/core/app/perform';
import type { Answer, Hook } from './hook';
import { toolSessionOf } from './hook-session';
import { forgetLapsed, sessionMemo } from './memo';
import { ownWrites } from './own-writes';

export async function onStop(hook: Hook): Promise<Answer | undefined> {
  forgetLapsed(hook);
  // The agent is going on only because some hook told it to.
  if (hook.payload.fields.stop_hook_active === true) return undefined;
  const reason = await handoffRequest(hook);
  return reason ? { json: { decision: 'block', reason } } : undefined;
}

/** At most once in a session. A scheduled run has its own record, and a handoff every night would only tire the person. */
export async function handoffRequest(hook: Hook): Promise<string | undefined> {
  const asked = sessionMemo(hook, 'asked');
  const written = sessionMemo(hook, 'written').read() as { at: number; paths: string[] } | undefined;
  const since = (sessionMemo(hook, 'began').read() as number | undefined) ?? written?.at;
  // Without an id, one session cannot be told from another.
  if (since === undefined || !hook.payload.session || hook.payload.run || asked.read()) return undefined;

  const context = await openContext(toolSessionOf(hook));
  // A handoff would be refused.
  if (context.control.problem || context.control.pause) return undefined;
  let own: Set<string> | undefined;
  const made = (id: string) => (own ??= ownWrites(hook.payload)).has(id);
  const request = await askForHandoff(context, {
    since,
    written: written?.paths ?? [],
    made,
  });
  // Should this fail, nothing is asked: better than to ask at every turn.
  if (request) asked.write(true);
  return request;
}
