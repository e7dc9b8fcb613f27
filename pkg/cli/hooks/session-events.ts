import { recordVault } from '../../../src/core/app/changes/snapshot';
import { askForHandoff } from '../../../src/core/app/hooks/missing-handoff';
import { summarise } from '../../../src/core/app/hooks/summarise';
import { removeOldCalls } from '../../../src/core/app/hooks/waiting-calls';
import { openContext } from '../../../src/core/app/perform';
import type { Context } from '../../../src/core/vault/context';
import { isSnapshotDue } from '../../../src/core/writes/journal/journal';
import { orNothing } from '../../node/file-errors';
import { readEnd } from '../../node/read-whole';
import { asString, conversationOf, type Hook, type HookAnswer, type HookPayload } from './hook';
import { sessionOf, toolSessionOf } from './hook-session';
import { catchUp } from './record-shell';
import { removeExpired, savedForSession, SavedValue, takeUntold } from './saved-values';
import { settledIn, startContext } from './start-context';
import { nameIn } from './vault-changes';

export async function onStart(hook: Hook): Promise<HookAnswer | undefined> {
  const { protocol, root, payload } = hook;
  const began = savedForSession(hook, 'began');
  const isFirst = began.read() === undefined;
  if (isFirst) {
    removeExpired(hook);
    orNothing(() => began.write(Date.now()));
  }
  const isInVault = nameIn(root, payload.cwd) !== undefined;
  // Such a client has no event at the end of a turn that used no file tool, so the next turn makes up for it.
  const isNextTurn = protocol.startsEveryTurn && !isFirst;
  const warning = await recordIfConcerned(hook);
  let text: string | undefined;
  if (isNextTurn) text = await unfinished(hook, warning);
  // A hook in the user's own config also fires in every other project.
  else if (isInVault || protocol.startsEveryTurn) text = await startContext(hook);
  return text ? { json: protocol.contextReply(text, payload.event) } : undefined;
}

/**
 * Brings the history up to date with the conversation, unless that has nothing to do with the vault. Returns what the agent
 * must be told of the changes that were still unrecorded.
 */
async function recordIfConcerned(hook: Hook): Promise<string | undefined> {
  const hasReached = savedForSession(hook, 'reached').read() !== undefined;
  if (!hasReached && nameIn(hook.root, hook.payload.cwd) === undefined) return undefined;
  let warning: string | undefined;
  try {
    const context = await openContext(sessionOf(hook));
    warning = await catchUp(context, hook);
    await snapshotIfDue(context, hook);
    const { last_assistant_message: message, prompt_response: response } = hook.payload.fields;
    if (hasReached) await summarise(context, conversationOf(hook), asString(message ?? response) ?? '');
    await removeOldCalls(context);
  } catch {
    // A failure must not hold the agent up. `signoff snapshot` reports it.
  }
  return warning;
}

/**
 * A snapshot looks at every file, finished records too. A shell command has its own, and a file tool's hook keeps both
 * texts, so one a day is enough for what else changes the vault.
 */
async function snapshotIfDue(context: Context, { root, env }: Hook): Promise<void> {
  const taken = new SavedValue(env, 'snapshot', [root]);
  if (taken.read() && !(await isSnapshotDue(context))) return;
  await recordVault(context);
  taken.write(true);
}

export async function onStop(hook: Hook): Promise<HookAnswer | undefined> {
  removeExpired(hook);
  const warning = await recordIfConcerned(hook);
  // A stop hook has already made the agent continue once. Blocking again could loop for ever.
  if (hook.payload.fields.stop_hook_active === true) return undefined;
  const reason = await unfinished(hook, warning);
  return reason ? { json: hook.protocol.stopReply(reason) } : undefined;
}

async function unfinished(hook: Hook, warning: string | undefined): Promise<string | undefined> {
  return [takeUntold(hook), warning, await handoffRequest(hook)].filter(Boolean).join('\n\n') || undefined;
}

/**
 * The text that asks for a handoff, at most once in a session. Never in a scheduled run, which has a record of its own.
 */
async function handoffRequest(hook: Hook): Promise<string | undefined> {
  const asked = savedForSession(hook, 'asked');
  const since = (savedForSession(hook, 'began').read() ?? savedForSession(hook, 'reached').read()) as
    number | undefined;
  // Without an id, one session cannot be told from another.
  if (since === undefined || !hook.payload.session || hook.payload.run || asked.read()) return undefined;

  const context = await openContext(toolSessionOf(hook));
  // A handoff would be refused.
  if (context.control.problem || context.control.pause) return undefined;
  let own: Set<string> | undefined;
  const made = (id: string) => (own ??= ownWrites(hook.payload)).has(id);
  const request = await askForHandoff(context, { since, conversation: conversationOf(hook), made }, () =>
    settledIn(hook, context),
  );
  // If saving this throws, the request is dropped, which is better than repeating it at every turn.
  if (request) asked.write(true);
  return request;
}

/**
 * Finds the id in the reply to a write, as text or as escaped JSON. It does not match the ids in a listing of the log.
 */
const WRITE_REPLY = /(?:Undo: signoff undo |outcome\W{1,20}written[^{}]{0,4000}?"id\\*"\W{1,20})([\w-]+)/g;

/** The ids of the writes that this session made through `signoff`. None where the client shows no transcript. */
function ownWrites({ fields, extra }: HookPayload): Set<string> {
  const transcript = extra.conversation_history
    ? JSON.stringify(extra.conversation_history)
    : orNothing(() => readEnd(asString(fields.transcript_path) ?? '').toString('latin1'));
  return new Set(Array.from((transcript ?? '').matchAll(WRITE_REPLY), ([, id = '']) => id));
}
