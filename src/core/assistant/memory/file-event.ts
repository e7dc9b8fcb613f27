import type { WriteResult } from '../../review/proposals/propose';
import { dailyNotePath, today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { addToDaily } from '../daily/operations';
import { findFiled, type Duplicate } from './already-filed';
import { entriesIn, idOf } from './entries';
import { bullet } from './entry-lines';

/** The note gives its date, and the Log its time. On another day the same words are another event. */
export async function fileEvent(
  context: Context,
  text: string,
  run?: string,
): Promise<WriteResult | Duplicate> {
  const ownTime = /^\d\d?:\d\d /.exec(text)?.[0] ?? '';
  const id = idOf(text);
  const isSame = (line: string) => {
    const [, time = '', rest = ''] = /^(\d\d?:\d\d )?(?:\([^\s()]+\)\s)?(.*)/s.exec(line) ?? [];
    return idOf(line) === id || idOf(ownTime ? time + rest : rest) === id;
  };
  const filed = await findFiled(context, {
    notes: [dailyNotePath(context, today(context))],
    holdsIt: (note) => entriesIn(note).some((entry) => isSame(entry.text)),
  });
  const lines = bullet(`${ownTime}(${context.caller})`, text.slice(ownTime.length));
  return filed ?? addToDaily.run(context, { text: lines.trimEnd(), run });
}
