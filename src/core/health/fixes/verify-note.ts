import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { isHidden, isMarkdown } from '../../base/paths';
import { readDate } from '../../markdown/dates/read-date';
import type { Properties } from '../../markdown/note-index';
import { freshnessReader } from '../../markdown/properties/freshness-properties';
import { readProperties } from '../../markdown/properties/read-properties';
import { setProperty } from '../../markdown/properties/set-property';
import { saveDismissal } from '../../monitoring/dismissals';
import { today } from '../../vault/config/daily-notes';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../../writes/commit';
import { EDITED_SINCE } from '../rules/stale';
import { vaultPath } from './vault-path';

/** "Still valid": dates the note today, and changes nothing else in it. */
export const verifyNote = defineOperation({
  name: 'note.verify',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => {
    if (!isMarkdown(path) || isHidden(path))
      throw new SignoffError('not-found', (t) => t.health.noSuchNote(path));
    let wentByFileTime = false;
    const setDate = (text: string) => {
      const { properties } = readProperties(text);
      if (properties.signoff_version !== undefined) {
        throw new SignoffError('refused', (t) => t.health.keptAsOwn(path));
      }
      const { changed, verified } = freshnessReader()(properties);
      wentByFileTime = !changed && !verified;
      return setProperty(text, dateProperty(properties), today(context), path);
    };
    await editLogged(context, path, setDate, { action: 'note.verify', summary: (t) => t.health.verified });
    // From now on the new date counts instead of the file's time. Without this dismissal, a note that is edited daily
    // would go stale.
    if (wentByFileTime)
      await saveDismissal(context, { rule: 'stale', path, subject: EDITED_SINCE }, { action: 'ignore' });
  },
});

/**
 * Chooses the property for the date: the note's own, unless that holds what a date would destroy, such as a checkbox, a
 * reviewer's name or a list of dates.
 */
function dateProperty(properties: Properties): string {
  const isDateOrEmpty = (value: unknown) =>
    value === undefined ||
    value === null ||
    value === '' ||
    (!Array.isArray(value) && readDate(value) !== undefined);
  const own = freshnessReader()(properties).verified?.map(({ name }) => name) ?? [];
  return (
    [...own, 'last_verified', 'reviewed'].find((name) => isDateOrEmpty(properties[name])) ?? 'last_verified'
  );
}
