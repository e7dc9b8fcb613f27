import { normalizeVaultPath } from '../../../base/paths';
import { joinSentences } from '../../../base/text/sentences';
import { enteredBy, lastEvent, type SignoffRecord } from '../../../records/record';
import { whyOf } from '../../../records/trail';
import { judgeGate, type Gate } from '../../../review/gate/gate';
import { freshnessFor } from '../../../review/gate/rate-domains';
import { assigneeOf } from '../../../review/jobs/assignment';
import { actorOf, jobOf, planWithin, type Contract } from '../../../review/jobs/contract';
import { gateQuestionOf, isAtGate } from '../../../review/jobs/gate-hold';
import { whyWaiting } from '../../../review/jobs/job-records';
import { isEditedSinceApproval, jobType } from '../../../review/jobs/job-type';
import { isStuck, leaseEndOf } from '../../../review/jobs/lease';
import { notesListed, WRITES } from '../../../review/jobs/report';
import { allows, assess } from '../../../review/jobs/risk';
import type { Context } from '../../../vault/context';
import {
  detailIf,
  otherFields,
  SCAN_FIELDS,
  type DecisionOffer,
  type Detail,
  type DetailEntry,
  type RecordView,
  type Work,
} from '../record-view';

const OFFERS: Readonly<Record<string, ReturnType<RecordView['offers']>>> = {
  draft: { approve: 'approve', reject: 'reject' },
  waiting_approval: { approve: 'approve', reject: 'reject' },
  review: { approve: 'accept', reject: 'rework' },
  running: { approve: 'retry', cancel: 'cancel' },
  failed: { approve: 'retry', cancel: 'cancel' },
};

const HELD_OFFERS: readonly DecisionOffer[] = [
  { decision: 'approve', verb: 'override' },
  { decision: 'cancel', verb: 'cancel' },
];

export const jobView: RecordView = {
  type: jobType,
  offers: ({ status }) => OFFERS[status] ?? { cancel: 'cancel' },
  details: jobEntries,

  row(record, context, { held }) {
    const { contract } = jobOf(record.payload);
    const stuckSince = isStuck(record, context) ? leaseEndOf(record) : undefined;
    const agent = jobType.holderOf?.(record) ?? assigneeOf(record) ?? lastEvent(record, 'claim')?.by;
    return {
      risk: assess(contract, context.control.policy).risk,
      entrypoint: contract.actor?.entrypoint,
      work: reportedWork(record),
      remark: joinSentences(remarkOn(record, context) ?? held ?? '', whyAgain(record, context) ?? ''),
      ...(agent && { agent }),
      ...(stuckSince && { since: stuckSince }),
      ...(stuckSince && record.status === 'running' && { label: 'stuck' }),
      ...(held !== undefined && { label: 'held', needsPerson: true, decisions: HELD_OFFERS }),
    };
  },

  async review(context, record) {
    const gate = await gateOfJob(context, record);
    const { t } = context;
    const { held, obstacle, advice } = await whyWaiting(record, context);
    return {
      gate,
      held,
      obstacle,
      moreDetails: [
        ...detailIf(t.review.labels.rule, advice?.(t)),
        ...(gate ? gateDetails(gate, context) : []),
      ],
    };
  },
};

function reportedWork(record: SignoffRecord): Work | undefined {
  const [claim, reported, { report }] = [
    lastEvent(record, 'claim'),
    lastEvent(record, 'report'),
    jobOf(record.payload),
  ];
  if (!claim || !reported || !report || Date.parse(reported.at) < Date.parse(claim.at)) return undefined;
  const account = [report.summary, ...(report.changedFiles ?? [])];
  return {
    agent: claim.by,
    job: record.id,
    since: Date.parse(claim.at),
    until: Date.parse(reported.at),
    account,
  };
}

function remarkOn(record: SignoffRecord, context: Context): string | undefined {
  const { t } = context;
  const { status, last, expiry, payload } = record;
  if (isEditedSinceApproval(record)) return t.review.editedWhileRunning;
  if (isStuck(record, context)) return t.review.leaseOver(lastEvent(record, 'claim')?.by ?? '');
  if (status === 'review' && jobOf(payload).report?.mismatch) return t.review.reportMismatch;
  const obstacle =
    ['draft', 'waiting_approval'].includes(status) && jobType.whyNotApprovable?.(record, context);
  if (obstacle) return obstacle(t);
  if (expiry && last.to === 'queued') return t.review.approvalVoid;
  return status === 'failed' ? whyOf(t, enteredBy(record)) : undefined;
}

/** Why a job that is yet to be reported on is having another turn. Without this it would look new. */
function whyAgain({ trail, status }: SignoffRecord, { t }: Context): string | undefined {
  if (!['waiting_approval', 'queued', 'running'].includes(status)) return undefined;
  const setback = trail.filter(({ action, why }) => ['rework', 'fail'].includes(action) && why).pop();
  return (
    setback && (setback.action === 'rework' ? t.review.sentBack : t.review.failedBefore)(whyOf(t, setback))
  );
}

function jobEntries(record: SignoffRecord, { t, control }: Context): DetailEntry[] {
  const { payload, status } = record;
  const { labels } = t.review;
  const { contract, plan: planned, report } = jobOf(payload);
  const { risk, reason } = assess(contract, control.policy);
  const { intent, allowedActions, workspace, domains, ...rest } = contract;
  const {
    plan: steps,
    riskNotes,
    acceptance,
    recommendedExecutor,
    ...restOfPlan
  } = planned ?? planWithin(contract) ?? {};
  const reported: DetailEntry[] = [
    [status === 'review' || status === 'done' ? labels.report : labels.earlierReport, report?.summary],
    [labels.changedFiles, report?.changedFiles],
    [labels.unreported, report?.mismatch?.unreported],
    [labels.unwritten, report?.mismatch?.unwritten],
    [labels.checks, report?.checks],
    [labels.noChecks, report?.noChecksReason],
    [labels.risks, report?.risks],
  ];
  return [
    [labels.intent, intent],
    // In the other open statuses, the row's remark has the comment.
    [labels.sentBack, status === 'review' ? lastEvent(record, 'rework')?.why : undefined],
    ...reported,
    [labels.writes, notesListed(record, WRITES)],
    [labels.risk, t.jobs.riskBecause(risk, reason)],
    [labels.actions, allowedActions?.map(t.dialogs.newJob.action).join(', ')],
    [labels.plan, steps, 'steps'],
    [labels.riskNotes, riskNotes ?? riskNotesOf(contract)],
    [labels.acceptance, acceptance],
    [labels.executor, recommendedExecutor],
    [labels.assignee, assigneeOf(record)],
    [labels.workspace, workspace],
    [
      labels.covers,
      approvalCoversWrites(contract, status) ? t.review.covers(isWholeVault(workspace)) : undefined,
    ],
    [labels.domains, domains?.join(', ')],
    [labels.actor, actorOf(contract)],
    [labels.other, otherFields({ ...rest, ...restOfPlan }, SHOWN_ELSEWHERE)],
  ];
}

/**
 * Whether to say that approving also covers the job's writes in its workspace. Only the agent's machine knows if the
 * workspace is in the vault, so the sentence says "if".
 */
function approvalCoversWrites(contract: Contract, status: string): boolean {
  const writes = ['write_files', 'write_report', 'edit_config'].some((action) => allows(contract, action));
  return writes && Boolean(contract.workspace) && ['draft', 'waiting_approval', 'failed'].includes(status);
}

function isWholeVault(workspace = ''): boolean {
  return workspace.trim().startsWith('.') && normalizeVaultPath(workspace) === '';
}

const SHOWN_ELSEWHERE = [
  ...SCAN_FIELDS,
  ...['jobId', 'agent', 'actor', 'riskLevel', 'requiresApproval'],
  ...['plan', 'riskNotes', 'acceptance', 'recommendedExecutor'],
];

/** The risk notes of a contract that has no plan yet. */
function riskNotesOf({ riskNotes }: Contract): string[] | undefined {
  return Array.isArray(riskNotes) ? riskNotes.map(String) : undefined;
}

const BEFORE_THE_QUEUE = ['draft', 'waiting_approval', 'failed'];

const MAX_REASONS = 5;

/** The gate for a job that is yet to be claimed. It is not shown in a vault without facts, unless it holds the job. */
async function gateOfJob(context: Context, record: SignoffRecord): Promise<Gate | undefined> {
  if (!(BEFORE_THE_QUEUE.includes(record.status) || isAtGate(record) || isStuck(record, context)))
    return undefined;
  const question = gateQuestionOf(record, context);
  const { domains, hasFacts } = await freshnessFor(context, question.domains);
  const gate = judgeGate(domains, question, context.control.policy);
  return hasFacts || gate.holds ? gate : undefined;
}

function gateDetails({ holds, status, domains }: Gate, { t }: Context): Detail[] {
  const words = t.facts.gate;
  const named = domains.filter((each) => each.status === status).map(({ domain }) => domain);
  const all = [
    ...new Map(domains.flatMap(({ reasons }) => reasons).map((each) => [each.message, each])).values(),
  ];
  const reasons = all.slice(0, MAX_REASONS);
  const more = all.length > reasons.length ? [words.more(all.length - reasons.length)] : [];
  const why: Detail = {
    label: words.why,
    lines: [...reasons.map(({ message }) => message), ...more],
    paths: reasons.map(({ path }) => path),
    style: 'list',
  };
  return [
    { label: words.title, lines: [words.onJob(words.statuses[status], named, holds)], style: 'text' },
    ...(reasons.length > 0 ? [why] : []),
  ];
}
