import { redact } from '../../base/secrets/redact';
import { oneLine, shorten } from '../../base/text/inert';
import { hasLog } from '../../history/receipts';
import { openHistory, saveHistory } from '../../history/store/open-history';
import type { Context } from '../../vault/context';
import { appendLog } from '../../writes/log/append-log';
import { SUMMARY } from '../../writes/log/hidden-actions';

const SUMMARY_LENGTH = 160;

/**
 * Makes the start of an agent's last message the summary of its conversation's changes. A turn that changed nothing
 * leaves the summary alone.
 */
export async function summarise(context: Context, conversation: string, message: string): Promise<void> {
  const summary = openingOf(message);
  const history = await openHistory(context);
  const own = history.changes.filter(({ actor }) => actor?.session === conversation);
  if (!summary || own.every(({ actor }) => actor?.summary)) return;
  history.record({
    marks: own.flatMap(({ id, actor }) => (actor ? [[id, { actor: { ...actor, summary } }] as const] : [])),
  });
  await saveHistory(context, history);
  if (!context.control.problem && (await hasLog(context)))
    await context.files.exclusive(() =>
      appendLog(context, { action: SUMMARY, summary, session: conversation }),
    );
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
