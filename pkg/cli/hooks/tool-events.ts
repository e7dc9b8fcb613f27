import {
  checkToolChange,
  isForPersonOnly,
  type AllowedWrite,
} from '../../../src/core/app/hooks/check-tool-change';
import { logToolWrites } from '../../../src/core/app/hooks/log-tool-writes';
import { hookMessages } from '../../../src/core/app/hooks/messages';
import { endCall, startCall } from '../../../src/core/app/hooks/waiting-calls';
import { openContext, perform } from '../../../src/core/app/perform';
import { SignoffError } from '../../../src/core/base/errors';
import { shorten } from '../../../src/core/base/text/inert';
import { runScope } from '../../../src/core/monitoring/schedules/allowed-paths';
import { rememberRules } from '../../../src/core/vault/config/control-plane';
import type { Context } from '../../../src/core/vault/context';
import { appendLog } from '../../../src/core/writes/log/append-log';
import type { Phrase } from '../../../src/locales/catalogue';
import { conversationOf, type Hook, type HookAnswer } from './hook';
import { toolSessionOf } from './hook-session';
import { markReached } from './saved-values';
import type { VaultChange } from './vault-changes';

/** Hermes cuts a denial off after this many characters. */
const DENIAL_LENGTH = 400;
const PATH_LENGTH = 70;

/** One file that may not be written denies the whole call. */
export async function beforeTool(
  hook: Hook,
  changes: readonly VaultChange[],
): Promise<HookAnswer | undefined> {
  const unclear = changes.find(({ guessedFrom }) => guessedFrom)?.guessedFrom;
  if (unclear)
    return { denial: denialOf(hookMessages.unclearPath(unclear), unclear, [hookMessages.useWrite]) };

  const context = await openContext(toolSessionOf(hook));
  await rememberRules(context.files, context.control);
  const allowed: AllowedWrite[] = [];
  for (const change of changes) {
    try {
      const write = await checkToolChange(context, change);
      if (!write) continue;
      await runScope(context, hook.payload.run)?.(write.path);
      allowed.push(write);
    } catch (error) {
      if (!(error instanceof SignoffError)) throw error;
      if (error.code === 'refused') await logRefusal(context, hook, error);
      return { denial: denialOf(error.message, change.path, adviceFor(context, change)) };
    }
  }
  await startCall(context, keyOf(hook, changes), allowed);
  return undefined;
}

/** A client that gives its calls no id edits a file in one call at a time, so the paths serve as the key. */
function keyOf({ agent, payload }: Hook, changes: readonly VaultChange[]): unknown[] {
  return [agent, payload.session, payload.fields.tool_use_id ?? changes.map(({ path }) => path)];
}

/** The denial stands even if it cannot be logged. With a broken route map, the log's place is unknown. */
async function logRefusal(context: Context, { payload }: Hook, { phrase }: SignoffError): Promise<void> {
  if (context.control.problem) return;
  const summary: Phrase = (t) => `${String(payload.fields.tool_name)}: ${phrase(t)}`;
  await context.files
    .exclusive(() => appendLog(context, { action: 'refused', summary, run: payload.run }))
    .catch(() => undefined);
}

function adviceFor({ control }: Context, change: VaultChange): string[] {
  // While all writes are stopped, the `write` tool would be refused as well.
  const isStopped = control.pause || control.problem;
  return [
    ...(isForPersonOnly(change) ? [] : [isStopped ? hookMessages.stopHere : hookMessages.useWrite]),
    ...(change.isUnsure ? [hookMessages.ifOutside] : []),
  ];
}

/** Fits a denial into its limit: first the path is shortened, then the message, but never the advice. */
function denialOf(message: string, path: string, advice: readonly string[]): string {
  const characters = [...path];
  const brief = characters.length > PATH_LENGTH ? `…${characters.slice(-PATH_LENGTH).join('')}` : path;
  const room = DENIAL_LENGTH - advice.join(' ').length - 2;
  return [shorten(message.split(path).join(brief), room), ...advice].join(' ');
}

export async function afterTool(
  hook: Hook,
  changes: readonly VaultChange[],
  hasFailed: boolean,
): Promise<void> {
  const paths = changes.map(({ path }) => path);
  const session = toolSessionOf(hook);
  const allowed = await endCall(session.files, keyOf(hook, changes));
  if (allowed ? allowed.length === 0 : hasFailed) return;

  const { fields, run } = hook.payload;
  markReached(hook);
  await perform(session, logToolWrites, {
    tool: String(fields.tool_name),
    run,
    session: conversationOf(hook),
    hasFailed,
    allowed: allowed ?? [],
    unchecked: allowed ? [] : paths,
  });
}
