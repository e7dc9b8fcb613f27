import { SignoffError } from '../../base/errors';
import { safeNamePart } from '../../base/vault/file-name';
import { comparablePath, nameOf, titleOf } from '../../base/vault/paths';
import { addsRunnableCode } from '../../markdown/changes/runnable-code';
import { listHeadings } from '../../markdown/headings';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { loadDay, writeDay } from '../daily/write-day';

/**
 * Keeps a note that was just made from being an orphan, which one that a route names never is. It is not worth a
 * proposal or an error: false says that the day's note was closed to it.
 */
export async function linkFromDaily(
  context: Context,
  path: string,
  origin: { reason: string; run?: string },
): Promise<boolean> {
  if (context.control.routes.some((route) => comparablePath(route.path) === comparablePath(path)))
    return true;
  const skill = nameOf(path) === 'SKILL.md' ? await context.files.read(path) : null;
  const heading = listHeadings(skill ?? '').find(({ level }) => level === 1)?.title;
  const label = (heading && safeNamePart(heading, 80)) || titleOf(path);
  try {
    const day = await loadDay(context, today(context));
    if (!['free', 'append'].includes(day.rights.write) || /[[\]#|^]/.test(path)) return false;
    const text = `- ${context.t.memory.newNote} [[${path.replace(/\.md$/, '')}|${label}]]`;
    // Made with the link in it, a note whose template holds code would be a proposal.
    if (day.stored === null && addsRunnableCode(day.path, null, day.text)) return false;
    await writeDay(context, day, [{ section: 'Log', text }], origin);
    return true;
  } catch (error) {
    if (error instanceof SignoffError) return false;
    throw error;
  }
}
