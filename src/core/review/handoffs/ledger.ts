import * as z from 'zod/mini';
import { commonJson } from '../../records/common-json';
import { archivedRecords } from '../../records/finished-records';
import { loadRecords } from '../../records/load-records';
import { defineOperation } from '../../vault/operation';
import { handoffOf } from './handoff';

/** Every transition of every handoff, oldest first. Within one handoff the order is its trail's, whatever the clocks said. */
export const showLedger = defineOperation({
  name: 'handoff.ledger',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const { records, problems } = await loadRecords(context, { kinds: ['handoff'] });
    const timed = [...(await archivedRecords(context, 'handoff')), ...records].flatMap((record) => {
      const { id: handoff, title, path, integrityProblem, payload } = record;
      const trail = [
        ...new Set([
          ...record.trail,
          ...(integrityProblem?.kind === 'conflicted' ? integrityProblem.sides.flat() : []),
        ]),
      ];
      const about = { tool: handoffOf(payload).tool ?? null, title, path };
      let time = 0;
      return commonJson({ ...record, trail }).trail.map((event) => ({
        time: (time = Math.max(time, Date.parse(event.at))),
        transition: { handoff, ...event, ...about },
      }));
    });
    return {
      transitions: timed.sort((a, b) => a.time - b.time).map(({ transition }) => transition),
      unreadable: problems.map(({ path, cause }) => ({ path, message: cause(context.t) })),
    };
  },
});
