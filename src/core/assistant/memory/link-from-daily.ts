import { SignoffError } from '../../base/errors';
import { safeNamePart } from '../../base/file-names';
import { comparablePath, nameOf, titleOf } from '../../base/paths';
import { listHeadings } from '../../markdown/blocks/headings';
import { addsRunnableCode } from '../../markdown/runnable-code';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import type { ChangeKind } from '../../review/proposals/change-kind';
import { commitIfChanged, editChange } from '../../review/proposals/edit-change';
import type { WriteOrigin } from '../../review/write-or-propose';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { loadDay, writeDay } from '../daily/write-day';

/**
 * Keeps a note that was just made from being an orphan, which one that a route names never is. It is not worth a
 * proposal or an error: false says that the day's note was closed to it.
 */
export async function linkFromDaily(context: Context, path: string, origin: WriteOrigin): Promise<boolean> {
  if (context.control.routes.some((route) => comparablePath(route.path) === comparablePath(path)))
    return true;
  const skill = nameOf(path) === 'SKILL.md' ? await context.files.read(path) : null;
  const heading = listHeadings(skill ?? '').find(({ level }) => level === 1)?.title;
  const label = (heading && safeNamePart(heading, 80)) || titleOf(path);
  try {
    const day = await loadDay(context, today(context));
    if (!['free', 'append'].includes(day.file.rights.write) || /[[\]#|^]/.test(path)) return false;
    const text = `- ${context.t.memory.newNote} [[${path.replace(/\.md$/, '')}|${label}]]`;
    // Made with the link in it, a note whose template holds code would be a proposal.
    if (day.file.text === null && addsRunnableCode(day.file.path, null, day.text)) return false;
    await writeDay(context, day, [{ section: 'Log', text }], origin);
    return true;
  } catch (error) {
    if (error instanceof SignoffError) return false;
    throw error;
  }
}

/** An edit that `remember` asked for. If it creates its note, the day's note gets a link to that. */
export const rememberedChange: ChangeKind = {
  ...editChange,
  matches: ({ remembered }) => remembered === true,
  async write(context, { id, change, details }, fittedText) {
    const text = await fittedText();
    if (text.before !== null) return commitIfChanged(context, text, details);
    const logFields = { group: id };
    await commitIfChanged(context, text, { ...details, ...logFields });
    await linkFromDaily(context, text.path, {
      reason: details.summary,
      run: runScope(context, change.run),
      logFields,
    });
  },
};
