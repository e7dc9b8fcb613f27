import { dayIn } from '../base/time';
import { DAY } from '../base/time-units';
import { isInSystemFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { appendLog } from '../writes/log/append-log';
import { RECEIPT } from '../writes/log/hidden-actions';
import { listLogNotes, readLog } from '../writes/log/read-log';
import { appendReceipt, readVersions, shortHash, type Versions } from '../writes/log/receipts';
import { ABSENT, type Change } from './change';
import { hasOtherDevice, recentLogNotes } from './other-devices';
import { guardAt } from './sets/broken-rule';
import { changeSetsOf, GRACE_MS, type ChangeSet } from './sets/change-sets';
import { effectKey } from './sets/effects';
import type { Step } from './sets/net-files';
import type { History } from './store/history';

/** Whether the product keeps a log here. In a vault that was never set up, the history adds no note. */
export async function hasLog(context: Context): Promise<boolean> {
  return (await listLogNotes(context)).notes.some(({ path }) =>
    isInSystemFolder(context.control.folders, path),
  );
}

export function versionsIn({ path, before, via = [], after }: Change): Versions {
  return { path, hashes: [before, ...via, after] };
}

/**
 * Tells other devices of the person's latest work in Obsidian, so that they do not take it for an agent's. It goes by what
 * the log lacks, and so loses nothing if the app quits first.
 */
export async function sendReceipts(context: Context, history: History): Promise<void> {
  if (context.isPhone) await announcePhone(context, history);
  const from = context.clock.now().getTime() - 2 * DAY;
  const isWanted = ({ actor, seenAt }: Change) => actor?.basis === 'editor' && !actor.entry && seenAt > from;
  const paths = new Set(history.changes.filter(isWanted).map(({ path }) => path));
  if (paths.size === 0) return;
  const [isLogged, isShared] = [await hasLog(context), await hasOtherDevice(context, history)];
  if (!isLogged && !isShared) return;

  const steps = (await changeSetsOf(context, history, paths)).flatMap(({ files }) =>
    files.flatMap((file) => file.steps),
  );
  // Until it is known that another device reads a log here, only what could alarm one is told.
  const told = steps.filter((step) => (isLogged && isShared) || mayAlarm(context, history, step));
  const changes = told.flatMap((step) => step.changes).filter(isWanted);
  if (changes.length === 0) return;

  const sent = await sentSince(context, from);
  const unsent = changes.filter(
    ({ path, after, seenAt }) => (sent.get(`${shortHash(after)} ${path}`) ?? 0) < seenAt,
  );
  await context.files.exclusive(() =>
    appendReceipt(context, { mode: 'editor', versions: unsent.map(versionsIn) }),
  );
}

/** Another device may see any version on the way, so in a protected file even an edit that ends as an addition counts. */
function mayAlarm(context: Context, history: History, step: Step): boolean {
  const { concerns, rule, links } = history.effects.get(effectKey(step)) ?? {};
  return (concerns ?? rule ?? links ?? step.from ?? guardAt(context, step.path)) !== undefined;
}

/** When this device last told of each version, by its short hash and path. */
async function sentSince(context: Context, from: number): Promise<Map<string, number>> {
  const since = dayIn(new Date(from), context.control.policy.timezone);
  const { entries } = await readLog(context, { since, limit: Infinity, withHidden: true });
  const own = entries.filter(({ action, device }) => action === RECEIPT && device === context.ids.device());
  const sent = new Map<string, number>();
  for (const { versions, at } of own.reverse())
    for (const { path, hashes } of readVersions(versions))
      sent.set(`${hashes.at(-1) ?? ABSENT} ${path}`, Date.parse(at));
  return sent;
}

/**
 * A computer waits for a phone's receipts, and sends its own, only once it has seen the phone in the log. Where there is
 * no log, a phone starts one only for a change that could be an alarm.
 */
async function announcePhone(context: Context, history: History): Promise<void> {
  const own = ` ${context.ids.device()}.md`;
  if ((await recentLogNotes(context)).some((path) => path.endsWith(own))) return;
  const from = context.clock.now().getTime() - GRACE_MS;
  const isDoubtful = ({ actor, changes, files }: ChangeSet) =>
    !actor &&
    changes.some(({ seenAt }) => seenAt > from) &&
    files.some(({ concerns }) => concerns.length > 0);
  if ((await hasLog(context)) || (await changeSetsOf(context, history)).some(isDoubtful))
    await context.files.exclusive(() => appendLog(context, { action: RECEIPT, summary: '' }));
}
