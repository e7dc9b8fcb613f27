import { orNothing } from '../../node/or-nothing';
import type { Answer, Hook } from './hook';
import { forgetLapsed, sessionMemo } from './memo';
import { nameIn } from './real-place';

export async function onStart(hook: Hook): Promise<Answer | undefined> {
  const { client, root, payload } = hook;
  const began = sessionMemo(hook, 'began');
  const isFirst = began.read() === undefined;
  if (isFirst) {
    forgetLapsed(hook);
    orNothing(() => began.write(Date.now()));
  }
  if (client !== 'hermes') {
    // A hook that is registered for the user also fires in every other project.
    if (nameIn(root, payload.cwd) === undefined) return undefined;
    return {
      json: {
        hookSpecificOutput: { hookEventName: payload.event, additionalContext: await contextFor(hook) },
      },
    };
  }
  // Hermes sends this before every turn. It has no event for the end of one that used no file tool, so ask now.
  const context = isFirst ? await contextFor(hook) : await (await import('./on-stop')).handoffRequest(hook);
  return context ? { json: { context } } : undefined;
}

/** Imported late, for the sake of the sessions that get none. */
async function contextFor(hook: Hook): Promise<string> {
  const { showContext } = await import('../../../src/core/app/agent-context/operations');
  const { perform } = await import('../../../src/core/app/perform');
  const { sessionOf } = await import('./hook-session');
  return (await perform(sessionOf(hook), showContext, {})).text;
}
