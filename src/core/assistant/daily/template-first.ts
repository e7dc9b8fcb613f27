import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { requestedText, type EditRequest } from '../../writes/request';
import { newDailyNote } from './new-note';

/**
 * Obsidian applies no template to a note that exists. So before the first append of a day makes its note, this gives the
 * person's template for it, unless the append would not fit that.
 */
export async function templateBefore(
  context: Context,
  day: string | undefined,
  request: EditRequest,
): Promise<string | undefined> {
  const { text, isFromTemplate } = await newDailyNote(context, day ?? today(context));
  try {
    requestedText(text, request, '');
    return isFromTemplate ? text : undefined;
  } catch {
    return undefined;
  }
}
