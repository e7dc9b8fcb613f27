import type { Phrase } from '../../../locales/catalogue';
import { tally } from '../../base/tally';
import { actorOf, SHELL } from '../../history/actor-of';
import { attributeChanges } from '../../history/attribute';
import { isFolderPath, type Change } from '../../history/change';
import { hasLog, versionsIn } from '../../history/receipts';
import { changeSetsOf, changesOf } from '../../history/sets/change-sets';
import { netFiles } from '../../history/sets/net-files';
import { openSets } from '../../history/sets/open-concerns';
import type { History } from '../../history/store/history';
import { saveHistory } from '../../history/store/open-history';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import type { Context } from '../../vault/context';
import { newLogEntry, PATHS_LOGGED, writeLogEntry } from '../../writes/log/append-log';
import { appendReceipt } from '../../writes/log/receipts';
import { WHOLE_SET } from '../../writes/log/undo-state';
import { recordVault } from '../changes/snapshot';
import { hookMessages } from './messages';
import { afterLastCall, whoRan, type ShellCall } from './who-ran';

interface Claim {
  readonly conversation: string;
  readonly run?: string;
  readonly tool?: string;
  /** The conversation's calls in question, and the recent calls of all others. */
  readonly calls: readonly ShellCall[];
  /** At the end of a turn, what appeared after the last call counts too. */
  readonly isStop?: boolean;
}

/**
 * Takes a snapshot, and puts what appeared during a conversation's calls down to it, in the history and the log. Returns
 * a warning for the agent if those changes have a concern.
 */
export async function claimChanges(context: Context, claim: Claim): Promise<string | undefined> {
  const { history } = await recordVault(context);
  const changes = await changesDuring(context, history, claim);
  if (changes.length === 0) return undefined;

  const { conversation: session, run, tool } = claim;
  const files = netFiles(changes).filter(({ path }) => !isFolderPath(path));
  const summary: Phrase = (t) =>
    t.log.withTool(t.history.counts(tally(files.map(({ kind }) => kind))), tool ?? 'the shell');
  const paths = files.slice(0, PATHS_LOGGED).map(({ path }) => path);
  const entry = newLogEntry(context, { action: SHELL, summary, paths, mode: WHOLE_SET, session, run });
  const marks = [];
  for (const { id, path } of changes) {
    const isStray =
      !isFolderPath(path) &&
      (await runScope(
        context,
        run,
      )?.(path).then(
        () => undefined,
        () => true,
      ));
    marks.push([id, { actor: { ...actorOf(entry), isStray: isStray || undefined } }] as const);
  }
  history.record({ marks });
  const changed = new Set(changes.map(({ path }) => path));
  const open = await openSets(context, history, await changeSetsOf(context, history, changed));
  await saveHistory(context, history);

  // With a broken route map, the log's place is unknown.
  if (files.length > 0 && !context.control.problem && (await hasLog(context)))
    await context.files.exclusive(async () => {
      await appendReceipt(context, {
        mode: SHELL,
        group: entry.id,
        session,
        run,
        versions: changes.map(versionsIn),
      });
      await writeLogEntry(context, entry);
    });

  const claimed = new Set(changes);
  for (const { set, files: concerning } of open) {
    const fresh = concerning.filter((file) => changesOf(file).some((change) => claimed.has(change)));
    if (fresh.length > 0) return hookMessages.concerns(set.id, fresh);
  }
  return undefined;
}

async function changesDuring(
  context: Context,
  history: History,
  { conversation, calls, isStop }: Claim,
): Promise<Change[]> {
  const own = calls.filter((call) => call.conversation === conversation);
  const since = Math.min(...own.map(({ startedAt }) => startedAt));
  const unexplained = () => history.changes.filter(({ actor, seenAt }) => !actor && seenAt >= since);
  await attributeChanges(context, history, unexplained());

  const changes = unexplained();
  const movedTo = new Map(changes.flatMap(({ from, path }) => (from ? [[from, path] as const] : [])));
  const leftRunning = isStop ? afterLastCall(calls, conversation) : [];
  return changes.filter((change) => {
    const paths = [change.path, change.from ?? movedTo.get(change.path) ?? change.path];
    // A call that was running comes before a process that may have been left running.
    const isInCall = calls.some((call) => whoRan([call], change, paths));
    return whoRan(isInCall ? calls : leftRunning, change, paths) === conversation;
  });
}
