import * as z from 'zod/mini';
import type { Catalogue } from '../../../locales/catalogue';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { DAY } from '../../base/time-units';
import { loadRecords } from '../../records/load-records';
import { isFinished, ofKind, type SignoffRecord } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import { finishedFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { appendLog, logPath } from '../../writes/log/append-log';
import { UNDO_DAYS } from '../../writes/log/undo-state';
import { wasFolded } from '../handoffs/waiting';
import { archiveRecords, neededByGate } from './archive-records';

import { canBeRolled, rollUp, withoutLinked } from './roll-up';

/**
 * Limits automatic tidying, which delays another change. A backlog clears over several days, or with `signoff tidy`.
 */
const MAX_AUTO_TIDY = 500;

const choice = z.object({
  archive: z.optional(z.boolean()),
  olderThan: z.optional(z.int().check(z.minimum(0), z.maximum(36_500))),
});

type Plan = Awaited<ReturnType<typeof planTidy>>;

async function planTidy(
  context: Context,
  { archive, olderThan = UNDO_DAYS }: z.output<typeof choice>,
  most = Infinity,
) {
  const { records, problems } = await loadRecords(context, { kinds: archive ? undefined : ['proposal'] });
  const troubled = new Set(problems.map(({ path }) => path));
  const isOlder = ({ last }: SignoffRecord, days: number) =>
    context.clock.now().getTime() - Date.parse(last.at) >= days * DAY;
  // A record with a health finding is not moved, because Health looks only in the record folders.
  const settled = records.filter(
    (record) =>
      isFinished(record) && !record.edited && record.notes.length === 1 && !troubled.has(record.path),
  );
  const needed = neededByGate(records);
  const isArchived = (record: SignoffRecord) =>
    !record.type.findRolledUp &&
    !needed.has(record) &&
    // A folded handoff stays for the whole undo period, because undoing its fold reopens it.
    isOlder(record, wasFolded(record) ? Math.max(olderThan, UNDO_DAYS) : olderThan);
  const old = ofKind(settled, 'proposal').filter(
    (record) => isOlder(record, UNDO_DAYS) && canBeRolled(record),
  );
  return {
    proposals: (await withoutLinked(context, old)).slice(0, most),
    records: archive ? settled.filter(isArchived) : [],
  };
}

async function carryOut(context: Context, { proposals, records }: Plan): Promise<void> {
  const { tidy: words } = context.t;
  await rollUp(context, proposals);
  // Log first, so that no record is ever moved without a log entry.
  if (records.length > 0) {
    const paths = [finishedFolder(context.control.folders)];
    await appendLog(context, { action: 'tidy', summary: words.archived(records.length), paths });
  }
  await archiveRecords(context, records);
}

function countsOf({ control }: Context, { proposals, records }: Plan) {
  const folder = finishedFolder(control.folders);
  // `expired` is a field of released JSON. The history expires its own copies.
  return { rolled: proposals.length, archived: records.length, expired: 0, folder };
}

export type TidyCounts = ReturnType<typeof countsOf>;

export const previewTidy = defineOperation({
  name: 'tidy.preview',
  access: 'read',
  input: choice,
  run: async (context, input) => countsOf(context, await planTidy(context, input)),
});

export const tidy = defineOperation({
  name: 'tidy',
  access: 'write',
  input: choice,
  run: async (context, input) => {
    const { problem } = context.control;
    if (problem) throw new SignoffError('invalid-input', problem.message);
    if (context.caller !== PERSON && (input.olderThan ?? UNDO_DAYS) < UNDO_DAYS)
      throw new SignoffError('refused', (t) => t.tidy.tooRecent(UNDO_DAYS));
    const plan = await planTidy(context, input);
    await carryOut(context, plan);
    return countsOf(context, plan);
  },
});

/** Runs `work`, then tidies if that was the caller's first logged change of the day. There is no background process. */
export async function withTidying<Result>(context: Context, work: () => Promise<Result>): Promise<Result> {
  const { files, control, caller, tidies } = context;
  if (!tidies || control.policy.tidy === false || !control.mapPath || control.problem || control.pause)
    return work();
  const log = logPath(context, { at: today(context), agent: caller });
  const isFirst = !(await files.stat(log));
  const result = await work();
  try {
    if (isFirst && (await files.stat(log)))
      await carryOut(context, await planTidy(context, {}, MAX_AUTO_TIDY));
  } catch (error) {
    // The change succeeded, so a tidying error must not make it look failed. `signoff tidy` reports that error.
    if (!(error instanceof SignoffError)) throw error;
  }
  return result;
}

export function tidyLines(
  { rolled, archived, folder }: TidyCounts,
  { tidy: words }: Catalogue,
  { isDone = false } = {},
): string[] {
  const lines = [
    rolled > 0 && words.proposals(rolled, UNDO_DAYS, isDone),
    archived > 0 && words.records(archived, isDone),

    rolled + archived > 0 && words.where(folder),
  ].filter((line) => line !== false);
  return lines.length > 0 ? lines : [words.nothing];
}
