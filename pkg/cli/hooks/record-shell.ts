import { recordVault } from '../../../src/core/app/changes/snapshot';
import { claimChanges } from '../../../src/core/app/hooks/claim-changes';
import { hookMessages } from '../../../src/core/app/hooks/messages';
import type { ShellCall } from '../../../src/core/app/hooks/who-ran';
import { openContext } from '../../../src/core/app/perform';
import type { Context } from '../../../src/core/vault/context';
import { fingerprintOf } from '../../node/fingerprint';
import { withOneListing } from '../../node/node-ports';
import { scan, type Listing } from '../../node/scan';
import { conversationOf, type Hook } from './hook';
import { sessionOf } from './hook-session';
import { SavedValue, type SavedCall } from './saved-values';

/** Records what happened before a call, so that it is not put down to it. `pause` is the text that denies a call. */
export async function recordBefore(
  hook: Hook,
  listing: Listing,
): Promise<{ pause?: string; isRecorded: boolean }> {
  const context = await contextOn(hook, listing);
  const { control } = context;
  const pause = control.pause && hookMessages.shellPaused(control.pause.reason);
  try {
    await recordVault(context);
    return { pause, isRecorded: true };
  } catch (error) {
    // A failure blocks nothing, so it must not take the place of a denial.
    if (!pause) throw error;
    return { pause, isRecorded: false };
  }
}

/** Records what a call changed. Returns what the agent must be told of it. */
export async function recordAfter(
  hook: Hook,
  listing: Listing,
  call: ShellCall,
): Promise<string | undefined> {
  const others = callsIn(hook).filter(({ conversation }) => conversation !== call.conversation);
  const context = await contextOn(hook, listing);
  const { fields, run } = hook.payload;
  const calls = [{ ...call, endedAt: Infinity }, ...others];
  return claimChanges(context, {
    conversation: call.conversation,
    run,
    tool: String(fields.tool_name),
    calls,
  });
}

/**
 * Records, at the end of a turn that had calls, what failed ones and background processes changed. Returns what the agent
 * must be told of it.
 */
export async function catchUp(context: Context, hook: Hook): Promise<string | undefined> {
  const conversation = conversationOf(hook);
  const isOurs = (call: ShellCall) =>
    call.vault === hook.root && call.conversation === conversation && !call.isSettled;
  const calls: SavedCall[] = callsIn(hook).filter(
    (call) => call.conversation !== conversation || isOurs(call),
  );
  const own = calls.filter(isOurs);
  if (own.length === 0) return undefined;
  const listing = scan(hook.root);
  const now = fingerprintOf(hook.root, listing);
  const claim = { conversation, run: hook.payload.run, calls, isStop: true };
  const isSame = now !== undefined && own.every(({ fingerprint }) => fingerprint === now);
  const warning = isSame
    ? undefined
    : await claimChanges(withOneListing(context, hook.root, hook.env, listing), claim);
  for (const saved of SavedValue.all(hook.env, 'call')) {
    const call = saved.read() as ShellCall | undefined;
    // Another conversation's call that overlaps this one still needs it.
    if (call && isOurs(call)) saved.write({ ...call, endedAt: call.endedAt ?? Date.now(), isSettled: true });
  }
  return warning;
}

function callsIn({ root, env }: Hook): ShellCall[] {
  return SavedValue.all(env, 'call')
    .flatMap((saved) => (saved.read() as ShellCall | undefined) ?? [])
    .filter(({ vault }) => vault === root);
}

/** The hook has just listed the vault, which is most of its cost. */
function contextOn(hook: Hook, listing: Listing): Promise<Context> {
  return openContext(withOneListing(sessionOf(hook), hook.root, hook.env, listing));
}
