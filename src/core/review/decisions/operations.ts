import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { normalizeVaultPath } from '../../base/paths';
import { filledText } from '../../base/validation';
import { readPayload } from '../../records/assemble-record';
import { composeSteps } from '../../records/compose';
import { addToDropList, fingerprintOf } from '../../records/drops/drop-list';
import { isUnsettled, whySkipped } from '../../records/drops/skipped-file';
import { getRecord, loadRecords } from '../../records/load-records';
import { submittableTypes } from '../../records/record';
import { isReadAsDrop, typesAt } from '../../records/record-files';
import { readRecordNote } from '../../records/record-note';
import { PICK } from '../../records/replay';
import { extendRecord, recordLogInput, takeIn } from '../../records/store';
import { defineOperation } from '../../vault/operation';
import { editedSchema } from '../proposals/change';
import { decisionFields, isAsShown, makeDecision, stepsOfDecision } from './decision';

/** The status that a decision would lead to. */
export const previewDecision = defineOperation({
  name: 'record.preview',
  access: 'read',
  input: z.object(decisionFields),
  run: async (context, { id, ...input }) => {
    const record = await getRecord(context, id);
    return { status: (await stepsOfDecision(context, record, input)).pop()?.to ?? record.status };
  },
});

export const decide = defineOperation({
  name: 'record.decide',
  access: 'decide',
  input: z.object({
    ...decisionFields,
    /** The record as the person saw it: the hash of its signed parts, and its last event. */
    shown: z.object({ hash: z.string(), event: z.string() }),
    edited: z.optional(editedSchema),
  }),
  run: async (context, { id, shown, ...input }) => {
    const record = await getRecord(context, id);
    if (!isAsShown(record, shown)) throw new SignoffError('conflict', (t) => t.records.changedSinceShown(id));
    return makeDecision(context, record, input);
  },
});

export const revertStatus = defineOperation({
  name: 'record.revert',
  access: 'decide',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    const record = await getRecord(context, id);
    const status = record.last.to;
    const addition = { properties: { signoff_status: status }, sections: [], fences: [], trail: [] };
    await extendRecord(context, record, addition, recordLogInput(record, 'revert', status));
  },
});

export const pickSide = defineOperation({
  name: 'record.pick',
  access: 'decide',
  input: z.object({ id: filledText, keep: filledText }),
  run: async (context, { id, keep }) => {
    const record = await getRecord(context, id);
    const sides = record.integrityProblem?.kind === 'conflicted' ? record.integrityProblem.sides : [];
    const ends = sides.flatMap((side) => side[side.length - 1] ?? []);
    const last = ends.find((end) => end.id === keep);
    if (!last) throw new SignoffError('conflict', (t) => t.records.changedSinceShown(id));

    const shared = record.trail.slice(0, record.trail.length - (sides[0]?.length ?? 0));
    const trail = [...shared, ...(sides[ends.indexOf(last)] ?? [])];
    const { payload } = readPayload(
      trail,
      record.notes.map(({ text }) => ({ note: readRecordNote(text) })),
    );
    const pick = {
      action: PICK,
      to: last.to,
      drops: ends.filter((end) => end !== last).map((end) => end.id),
    };
    const addition = composeSteps(context, record.type, record.id, { ...record, trail, last, payload }, [
      pick,
    ]);
    await extendRecord(context, record, addition, recordLogInput(record, PICK, last.to));
  },
});

export const takeInDrops = defineOperation({
  name: 'record.intake',
  access: 'report',
  addsRecords: true,
  input: z.object({
    /** Imports only these files, even if they predate set-up. */
    paths: z.optional(z.array(filledText)),
  }),
  run: async (context, input) => {
    const chosen = input.paths?.map(normalizeVaultPath);
    const { problem } = context.control;
    // A broken map stops the import even when the person's plugin asks for it, because the files are agents' writes.
    if (problem) throw new SignoffError('invalid-input', problem.message);
    for (const path of chosen ?? []) {
      if (
        typesAt(context.control, path, submittableTypes(context)).length === 0 ||
        !(await context.files.stat(path))
      ) {
        throw new SignoffError('not-found', (t) => t.records.notInRecordRoute(path));
      }
    }
    const { records, problems, left } = await loadRecords(context, {
      kinds: submittableTypes(context).map(({ kind }) => kind),
      chosen,
    });
    const isAsked = ({ path }: { path: string }) => !chosen || chosen.includes(path);
    const drops = records.filter((record) => record.drop && isAsked(record));
    for (const record of drops) await takeIn(context, record);
    return {
      taken: drops.map(({ id, status, drop, path }) => ({
        id,
        status,
        path: drop?.notePath ?? path,
        source: path,
      })),
      problems: problems
        .filter((each) => each.id === undefined && isAsked(each))
        .map(({ path, cause }) => ({ path, message: cause(context.t) })),
      notTakenIn: left
        .filter((file) => (chosen ? isAsked(file) : isUnsettled(file)))
        .map((file) => ({ path: file.path, reason: file.reason, message: whySkipped(context.t, file) })),
    };
  },
});

/** Notes that these files in the drop folders are the person's own, so that the Inbox stops naming them. */
export const leaveDrops = defineOperation({
  name: 'record.leave',
  access: 'decide',
  input: z.object({ paths: z.optional(z.array(filledText)) }),
  run: async (context, input) => {
    const chosen = input.paths?.map(normalizeVaultPath);
    const { left } = await loadRecords(context, { kinds: submittableTypes(context).map(({ kind }) => kind) });
    const paths = left
      .filter(isUnsettled)
      .map(({ path }) => path)
      .filter((path) => !chosen || chosen.includes(path));
    const lines = [];
    for (const path of paths) {
      const text = isReadAsDrop(path) ? await context.files.read(path) : null;
      lines.push({ action: 'own', path, ...(text !== null && fingerprintOf(path, text)) } as const);
    }
    if (lines.length > 0) await addToDropList(context, lines);
    return { left: paths };
  },
});
