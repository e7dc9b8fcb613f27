import { describeInForm } from '../../../base/validation';
import { lastEvent, type SignoffRecord } from '../../../records/record';
import { handoffOf, handoffProblems, linesIn } from '../../../review/handoffs/handoff';
import { handoffType } from '../../../review/handoffs/handoff-type';
import { loadRelations } from '../../../review/handoffs/relations';
import { factsOf, isWaiting } from '../../../review/handoffs/waiting';
import type { Context } from '../../../vault/context';
import { mendFormOf } from '../mend-form';
import { jobName } from '../origin-name';
import {
  detailIf,
  otherFields,
  SCAN_FIELDS,
  type DetailEntry,
  type RecordRow,
  type RecordView,
} from '../record-view';

export const handoffView: RecordView = {
  type: handoffType,
  details: handoffEntries,

  offers({ status }) {
    if (['submitted', 'reviewed', 'deferred'].includes(status))
      return { approve: 'approve', reject: 'reject', defer: 'defer' };
    return status === 'accepted' ? { reject: 'reject', archive: 'archive' } : { archive: 'archive' };
  },

  row(record, context, { relations }) {
    const { conflicts, proposal } = relations?.(record.id) ?? {};
    const step = nextStepOf(record);
    // While a handoff's fold is pending, the Inbox shows the fold instead of the handoff.
    const hasPendingFold = step === 'fold' && proposal !== undefined;
    const { summary = '', changes = [], files_modified, job } = handoffOf(record.payload);
    const { by: agent, at } = record.trail[0] ?? record.last;
    return {
      work: {
        agent,
        job,
        until: Date.parse(at),
        account: [summary, ...changes, ...(linesIn(files_modified) ?? [])],
      },
      step,
      conflicts,
      remark: remarkOn(record, context),
      ...(hasPendingFold && { needsPerson: false }),
    };
  },

  review: async (context, record) => ({
    relations: await loadRelations(context, record),
    mend: record.status === 'untriaged' ? mendFormOf(record.payload) : undefined,
    moreDetails: detailIf(context.t.review.labels.job, await jobName(context, handoffOf(record.payload).job)),
    hasFacts: factsOf(record).length > 0,
  }),
};

function nextStepOf(record: SignoffRecord): RecordRow['step'] {
  if (record.status === 'untriaged') return 'mend';
  return record.status === 'accepted' && isWaiting(record) ? 'fold' : undefined;
}

function remarkOn(record: SignoffRecord, { t }: Context): string | undefined {
  const { status, last, expiry } = record;
  if (expiry && last.to === 'accepted') return t.review.approvalVoid;
  if (nextStepOf(record) === 'fold') return t.facts.awaitsFold;
  if (status === 'deferred') return t.review.deferredUntil(lastEvent(record, 'defer')?.until ?? '');
  return status === 'untriaged' ? describeInForm(handoffProblems(record.payload))(t) : undefined;
}

function handoffEntries({ payload }: SignoffRecord, { t }: Context): DetailEntry[] {
  const { labels } = t.review;
  const { summary, changes, verification, rollback, facts, risks, tool, domains, ...rest } =
    handoffOf(payload);
  const [files, next] = [linesIn(rest.files_modified), linesIn(rest.next_steps)];
  const listed = [...(files ? ['files_modified'] : []), ...(next ? ['next_steps'] : [])];
  return [
    [labels.problems, handoffProblems(payload).map((problem) => describeInForm([problem])(t))],
    [labels.summary, summary],
    [labels.changes, changes],
    [labels.changedFiles, files],
    [labels.verification, verification],
    [
      labels.facts,
      facts?.map((fact) => `${fact.key} = ${fact.value}${fact.source_path ? ` (${fact.source_path})` : ''}`),
    ],
    [labels.risks, risks],
    [labels.nextSteps, next],
    [labels.rollback, rollback],
    [labels.tool, tool],
    [labels.domains, domains?.join(', ')],
    [labels.other, otherFields(rest, [...SCAN_FIELDS, 'job', ...listed])],
  ];
}
