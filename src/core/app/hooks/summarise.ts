import { redact } from '../../base/secrets/redact';
import { oneLine, shorten } from '../../base/text/inert';
import { dayAfter } from '../../base/time';
import { hasLog } from '../../history/receipts';
import { openHistory, saveHistory } from '../../history/store/open-history';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { appendLog } from '../../writes/log/append-log';
import { SUMMARY } from '../../writes/log/hidden-actions';
import { readLog } from '../../writes/log/read-log';

const SUMMARY_LENGTH = 160;

/**
 * Makes the start of an agent's last message the summary of its conversation's changes. A turn that changed nothing
 * leaves the summary alone.
 */
export async function summarise(context: Context, conversation: string, message: string): Promise<void> {
  const summary = openingOf(message);
  if (!summary) return;
  const since = dayAfter(today(context), -1);
  const { entries } = await readLog(context, {
    since,
    holding: conversation,
    withHidden: true,
    limit: Infinity,
  });
  const latest = entries.find(({ session }) => session === conversation);
  if (context.control.problem || !(latest ?? (await hasLog(context))))
    await markInHistory(context, conversation, summary);
  // The history takes it from the log, on this device as on the others.
  else if (latest && latest.action !== SUMMARY)
    await context.files.exclusive(() =>
      appendLog(context, { action: SUMMARY, summary, session: conversation }),
    );
}

async function markInHistory(context: Context, conversation: string, summary: string): Promise<void> {
  const history = await openHistory(context);
  const own = history.changes.filter(({ actor }) => actor?.session === conversation);
  if (own.every(({ actor }) => actor?.summary)) return;
  history.record({
    marks: own.flatMap(({ id, actor }) => (actor ? [[id, { actor: { ...actor, summary } }] as const] : [])),
  });
  await saveHistory(context, history);
}

/** The first lines of prose, without Markdown's marks. Secrets go first, since a cut could leave half of one. */
function openingOf(message: string): string {
  const paragraphs = redact(message)
    .replace(/```[^]*?(?:```|$)/g, '')
    .replace(/^#+ .*$/gm, '')
    .split(/\n\s*\n/)
    .map((text) => oneLine(text.replace(/^\s*(?:[-*>]|\d+\.) /gm, '').replace(/\*\*|`/g, '')).trim())
    .filter(Boolean);
  // Agents like to open with "Done!", or with a line that only introduces a list.
  const [first = '', second = ''] = paragraphs;
  return shorten(
    first.length < 12 || /[:：]$/.test(first) ? `${first} ${second}`.trim() : first,
    SUMMARY_LENGTH,
  );
}
