import { en } from '../../../locales/en';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { safeNamePart } from '../../base/file-names';
import { comparablePath, nameOf, titleOf } from '../../base/paths';
import { inWordsOf } from '../../base/stored-phrase';
import { listHeadings } from '../../markdown/blocks/headings';
import { addsRunnableCode } from '../../markdown/runnable-code';
import { runScope } from '../../monitoring/schedules/allowed-paths';
import { isRemembered } from '../../review/proposals/change';
import type { ChangeKind } from '../../review/proposals/change-kind';
import { commitIfChanged, editChange } from '../../review/proposals/edit-change';
import type { WriteOrigin } from '../../review/write-or-propose';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { loadDay, writeDay } from '../daily/write-day';

/**
 * Links a new note from the daily note so that it is not an orphan. A note that a route names needs no link. Returns
 * false if the link cannot be written directly, since it is not worth a proposal or an error.
 */
export async function linkFromDaily(
  context: Context,
  path: string,
  origin: WriteOrigin,
  isPersonsOwn = context.caller === PERSON,
): Promise<boolean> {
  if (context.control.routes.some((route) => comparablePath(route.path) === comparablePath(path)))
    return true;
  const skill = nameOf(path) === 'SKILL.md' ? await context.files.read(path) : null;
  const heading = listHeadings(skill ?? '').find(({ level }) => level === 1)?.title;
  const label = (heading && safeNamePart(heading, 80)) || titleOf(path);
  try {
    const day = await loadDay(context, today(context));
    if (!(isPersonsOwn || ['free', 'append'].includes(day.file.rights.write)) || /[[\]#|^]/.test(path))
      return false;
    const text = `- ${context.t.memory.newNote} [[${path.replace(/\.md$/, '')}|${label}]]`;
    // Creating the daily note from a template that holds code would need a proposal.
    if (day.file.text === null && addsRunnableCode(day.file.path, null, day.text)) return false;
    await writeDay(context, day, [{ section: 'Log', text }], origin);
    return true;
  } catch (error) {
    if (error instanceof SignoffError) return false;
    throw error;
  }
}

/** An edit that `remember` asked for. If it creates a note, that note is linked from the daily note. */
export const rememberedChange: ChangeKind = {
  ...editChange,
  matches: isRemembered,
  async write(context, { id, change, details }, fittedText) {
    const text = await fittedText();
    if (text.before !== null) return commitIfChanged(context, text, details);
    const logFields = { group: id };
    await commitIfChanged(context, text, { ...details, ...logFields });
    const origin = { reason: inWordsOf(en, details.summary), run: runScope(context, change.run), logFields };
    // The person approved the note, and not a change to a daily note that needs approval too.
    await linkFromDaily(context, text.path, origin, false);
  },
};
