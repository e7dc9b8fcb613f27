import * as z from 'zod/mini';
import { commonJson, unreadableJson } from '../../records/common-json';
import { archivedRecords } from '../../records/finished-records';
import { loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { defineOperation } from '../../vault/operation';
import { handoffOf } from './handoff';

export type LedgerLine = ReturnType<typeof transitionsOf>[number];

/** Every transition of these handoffs, oldest first. Within a handoff the trail's order wins over the timestamps. */
export function transitionsOf(records: readonly SignoffRecord[]) {
  const timed = records.flatMap((record) => {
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
  return timed.sort((a, b) => a.time - b.time).map(({ transition }) => transition);
}

export const showLedger = defineOperation({
  name: 'handoff.ledger',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const { records, problems } = await loadRecords(context, { kinds: ['handoff'] });
    return {
      transitions: transitionsOf([...(await archivedRecords(context, 'handoff')), ...records]),
      unreadable: unreadableJson(context, problems),
    };
  },
});
