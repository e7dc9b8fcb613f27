import { showContext } from '../../../src/core/app/agent-context/operations';
import { perform } from '../../../src/core/app/perform';
import { orNothing } from '../../node/or-nothing';
import type { Answer, Hook } from './hook';
import { sessionOf } from './hook-session';
import { forgetLapsed, sessionMemo } from './memo';
import { handoffRequest } from './on-stop';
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
  const context = isFirst ? await contextFor(hook) : await handoffRequest(hook);
  return context ? { json: { context } } : undefined;
}

async function contextFor(hook: Hook): Promise<string> {
  return (await perform(sessionOf(hook), showContext, {})).text;
}
