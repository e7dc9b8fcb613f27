import * as z from 'zod/mini';
import { FILING, promotionSummary } from '../../assistant/memory/promotion';
import { patchSchema } from '../../base/patch/patch';
import type { SignoffRecord } from '../../records/record';
import type { WriteDetails } from '../../writes/commit';
import { together } from '../../writes/journal/together';
import { changeOf, type ProposedChange } from './change';

/** The change as the person edited it, against the note whose hash is `base`. */
export const editedSchema = z.object({ base: z.nullable(z.string()), patch: patchSchema });

/** What the person gives with their yes. */
export interface Approval {
  readonly why?: string;
  readonly edited?: z.output<typeof editedSchema>;
}

export function amended({ payload }: SignoffRecord, { edited }: Approval): ProposedChange {
  const proposed = changeOf(payload);
  return edited
    ? { ...proposed, ...edited, append: undefined, property: undefined, amended: true }
    : proposed;
}

/** A new note of memory is linked from the day's note. */
export function needsLink({ promotion, reason }: ProposedChange, isNew: boolean): boolean {
  return isNew && (promotion !== undefined || (reason?.startsWith(FILING) ?? false));
}

export function describeWrite(
  { id, title, trail }: SignoffRecord,
  change: ProposedChange,
  isNew: boolean,
): WriteDetails {
  const { mode, reason, job, run, fold, promotion } = change;
  const summary = promotion
    ? promotionSummary(promotion, id)
    : needsLink(change, isNew)
      ? together(reason ?? title, id)
      : reason || title;
  const about = { proposal: id, author: trail[0]?.by ?? '', job, run, handoff: fold?.handoff };
  return { action: 'write', summary, mode: fold ? 'fold' : mode, ...about };
}
