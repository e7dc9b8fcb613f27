import * as z from 'zod/mini';
import { calendarDay } from '../base/validation';
import { findFinished } from '../records/finished-records';
import { loadRecords } from '../records/load-records';
import { changeOf } from '../review/proposals/change';
import { isPrivate, WITHHELD } from '../vault/config/withhold';
import type { Context } from '../vault/context';
import { defineOperation } from '../vault/operation';
import { checkExclusionsKnown } from '../vault/search/access';
import type { LogEntry } from '../writes/log/log-entry';
import { readLog } from '../writes/log/read-log';

export const listLog = defineOperation({
  name: 'log.list',
  access: 'read',
  input: z.object({
    by: z.optional(z.string()),
    since: z.optional(calendarDay),
    until: z.optional(calendarDay),
    path: z.optional(z.string()),
    limit: z._default(z.int().check(z.positive()), 50),
  }),
  run: async (context, filter) => {
    const read = await readLog(context, filter);
    // A move's hashes are for other devices, and a folder's would fill the page.
    const page = {
      ...read,
      entries: read.entries.map((entry) => ({ ...entry, versions: undefined, says: undefined })),
    };
    if (!context.withholds || page.entries.length === 0) return page;
    checkExclusionsKnown(context);
    const proposals = await privateProposals(context, page.entries);
    // A summary may give a note's title, or say what is in it.
    const entries = page.entries.map((entry) =>
      proposals.has(entry.proposal) || entry.paths.some((path) => isPrivate(context.control, path))
        ? { ...entry, summary: WITHHELD, paths: entry.paths.map(() => WITHHELD) }
        : entry,
    );
    return { ...page, entries };
  },
});

/** The ids of the entries' proposals that are for an excluded note. The entry of a decision does not have that path. */
async function privateProposals(context: Context, entries: readonly LogEntry[]) {
  const ids = new Set(entries.flatMap(({ proposal }) => proposal ?? []));
  const found = new Set<string | undefined>();
  const { records = [] } = ids.size > 0 ? await loadRecords(context, { kinds: ['proposal'] }) : {};
  for (const id of ids) {
    const record = records.find((each) => each.id === id) ?? (await findFinished(context, id));
    const { path = WITHHELD } = record ? changeOf(record.payload) : {};
    if (path === WITHHELD || isPrivate(context.control, path)) found.add(id);
  }
  return found;
}
