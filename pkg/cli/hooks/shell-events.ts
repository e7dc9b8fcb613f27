import { orNothing } from '../../node/file-errors';
import { fingerprintOf } from '../../node/fingerprint';
import { scan } from '../../node/scan';
import { conversationOf, type Hook, type HookAnswer } from './hook';
import { markReached, savedForSession, SavedValue, takeUntold, type SavedCall } from './saved-values';
import { inputOf, isInBackground, isPlainSignoffCall, type Reach } from './shell-reach';

/*
 * Most commands change nothing. So each event first compares the vault's listing with the last, and loads the core only
 * if they differ.
 */

/** Enough to hold the names of a command's files. */
const INPUT_KEPT = 20_000;

/** A client that gives its calls no id sends the same input with both events. */
function savedCall(hook: Hook): SavedValue {
  const { root, agent, payload, env } = hook;
  return new SavedValue(env, 'call', [
    root,
    agent,
    payload.session,
    payload.fields.tool_use_id ?? inputOf(hook),
  ]);
}

export async function beforeShell(hook: Hook, reach: Reach): Promise<HookAnswer | undefined> {
  const { root, env } = hook;
  const untold = takeUntold(hook);
  if (untold) return { denial: `This call was not run; send it again if it is still right. ${untold}` };

  const listing = scan(root);
  const fingerprint = fingerprintOf(root, listing);
  const recorded = new SavedValue(env, 'recorded', [root]);
  if (fingerprint === undefined || fingerprint !== recorded.read()) {
    const { pause, isRecorded } = await (await import('../bundles/hook-record')).recordBefore(hook, listing);
    if (pause && reach === 'inside' && !isPlainSignoffCall(hook)) return { denial: pause };
    // While agents are paused every call has to get this far.
    if (isRecorded && !pause && fingerprint) orNothing(() => recorded.write(fingerprint));
  }
  const call: SavedCall = {
    vault: root,
    conversation: conversationOf(hook),
    startedAt: Date.now(),
    input: inputOf(hook).slice(0, INPUT_KEPT),
    fingerprint,
  };
  savedCall(hook).write(call);
  markReached(hook);
  return undefined;
}

export async function afterShell(hook: Hook): Promise<HookAnswer | undefined> {
  const { root, protocol, payload } = hook;
  const saved = savedCall(hook);
  const call = saved.read() as SavedCall | undefined;
  // Hermes sends this event for a denied call too.
  if (!call || call.endedAt !== undefined) return undefined;

  const listing = scan(root);
  const isSame = call.fingerprint !== undefined && call.fingerprint === fingerprintOf(root, listing);
  const warning = isSame
    ? undefined
    : await (await import('../bundles/hook-record')).recordAfter(hook, listing, call);
  if (!isInBackground(hook)) saved.write({ ...call, endedAt: Date.now() });
  if (warning && protocol.ignoresAfterReply) savedForSession(hook, 'untold').write(warning);
  return warning && !protocol.ignoresAfterReply
    ? { json: protocol.contextReply(warning, payload.event) }
    : undefined;
}
