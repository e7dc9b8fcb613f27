import * as z from 'zod/mini';
import { SignoffError } from '../../../src/core/base/errors';
import { previewTidy, tidy, tidyLines } from '../../../src/core/review/tidy/operations';
import { UNDO_DAYS } from '../../../src/core/writes/log/undo-state';
import { en } from '../../../src/locales/en';
import { defineCommand } from '../program/define-command';
import { declined } from '../program/output';

export const tidyCommand = defineCommand({
  usage: 'tidy',
  description: `roll up proposals that were decided over ${UNDO_DAYS} days ago`,
  input: z.extend(tidy.input, { olderThan: z.optional(z.string()), dryRun: z.optional(z.boolean()) }),
  options: {
    archive: 'also move finished jobs and handoffs out of their routes',
    olderThan: `<days> with --archive; fewer than ${UNDO_DAYS} is for the person only`,
    dryRun: 'only say what would be done',
  },
  async run(call, { archive, olderThan, dryRun = false }) {
    if (olderThan !== undefined && !(archive && /^\d+$/.test(olderThan)))
      throw new SignoffError(
        'invalid-input',
        () => '--older-than takes a whole number of days, and needs --archive.',
      );
    const choice = { archive, olderThan: Number(olderThan ?? UNDO_DAYS) };
    const asks = !dryRun && choice.olderThan < UNDO_DAYS && call.mayBePerson;
    if (asks && !(await call.confirm(tidyLines(await call.perform(previewTidy, choice), en), 'Tidy up?'))) {
      const json = { rolled: 0, archived: 0, expired: 0, dryRun };
      return declined(json);
    }
    const counts = await (asks
      ? call.performAsPerson(tidy, choice)
      : call.perform(dryRun ? previewTidy : tidy, choice));
    const lines = () => [
      ...tidyLines(counts, en, { isDone: !dryRun }),
      ...(dryRun ? ['This was a dry run: nothing was changed.'] : []),
    ];
    return { json: { ...counts, dryRun }, lines };
  },
});
