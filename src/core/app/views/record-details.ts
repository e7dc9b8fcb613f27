import type { JsonObject } from '../../base/text/json';
import { normalizeVaultPath } from '../../base/vault/paths';
import type { SignoffRecord } from '../../records/record';
import { handoffOf, handoffProblems } from '../../review/handoffs/handoff';
import { actorOf, jobOf, planWithin, type Contract } from '../../review/jobs/contract';
import { allows, assess } from '../../review/jobs/risk';
import { assigneeOf } from '../../review/jobs/suits';
import { notesListed, WRITES } from '../../review/jobs/write-check';
import { changeOf } from '../../review/proposals/change';
import type { Context } from '../../vault/context';

/** One labelled piece of what the person is asked to decide on. */
export interface Detail {
  readonly label: string;
  readonly lines: readonly string[];
  /** For each line, the note that it opens. */
  readonly paths?: readonly string[];
  readonly style: 'text' | 'list' | 'steps';
}

type Entry = readonly [label: string, value: string | readonly string[] | undefined, style?: 'steps'];

/** Drawn from the payload, never from the note's readable sections: this is what an approval's hash covers. */
export function recordDetails(record: SignoffRecord, context: Context): Detail[] {
  const entries = { job: jobEntries, handoff: handoffEntries, proposal: proposalEntries }[record.type.kind](
    record,
    context,
  );
  return entries.flatMap(([label, value, style]): Detail[] => {
    if (value === undefined || value.length === 0) return [];
    return typeof value === 'string'
      ? [{ label, lines: [value], style: 'text' }]
      : [{ label, lines: value, style: style ?? 'list' }];
  });
}

function jobEntries(record: SignoffRecord, { t, control }: Context): Entry[] {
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
  const reported: Entry[] = [
    [labels.report, report?.summary],
    [labels.changedFiles, report?.changedFiles],
    [labels.unreported, report?.mismatch?.unreported],
    [labels.unwritten, report?.mismatch?.unwritten],
    [labels.checks, report?.checks],
    [labels.noChecks, report?.noChecksReason],
    [labels.risks, report?.risks],
  ];
  return [
    [labels.intent, intent],
    ...(status === 'review' || status === 'done' ? reported : []),
    [labels.writes, notesListed(record, WRITES)],
    [labels.risk, t.jobs.riskBecause(risk, reason)],
    [labels.actions, allowedActions?.join(', ')],
    [labels.plan, steps, 'steps'],
    [labels.riskNotes, riskNotes ?? riskNotesOf(contract)],
    [labels.acceptance, acceptance],
    [labels.executor, recommendedExecutor],
    [labels.assignee, assigneeOf(record)],
    [labels.workspace, workspace],
    [labels.covers, asksForCover(contract, status) ? t.review.covers(isWholeVault(workspace)) : undefined],
    [labels.domains, domains?.join(', ')],
    [labels.actor, actorOf(contract)],
    [labels.other, otherFields({ ...rest, ...restOfPlan }, SHOWN_ELSEWHERE)],
  ];
}

/** Whether its workspace is in the vault shows only on the agent's machine, so the sentence says "if". */
function asksForCover(contract: Contract, status: string): boolean {
  const writes = ['write_files', 'write_report', 'edit_config'].some((action) => allows(contract, action));
  return writes && Boolean(contract.workspace) && ['draft', 'waiting_approval', 'failed'].includes(status);
}

function isWholeVault(workspace = ''): boolean {
  return workspace.trim().startsWith('.') && normalizeVaultPath(workspace) === '';
}

/** A redaction shows where it was made. */
const SCAN_FIELDS = ['secret_scan_status', 'redaction_applied'];

const SHOWN_ELSEWHERE = [
  ...SCAN_FIELDS,
  ...['jobId', 'agent', 'actor', 'riskLevel', 'requiresApproval'],
  ...['plan', 'riskNotes', 'acceptance', 'recommendedExecutor'],
];

/** Those of a contract that has no plan yet. */
function riskNotesOf({ riskNotes }: Contract): string[] | undefined {
  return Array.isArray(riskNotes) ? riskNotes.map(String) : undefined;
}

function handoffEntries({ payload }: SignoffRecord, { t }: Context): Entry[] {
  const { labels } = t.review;
  const { summary, changes, verification, rollback, facts, risks, tool, domains, job, ...rest } =
    handoffOf(payload);
  return [
    [labels.problems, handoffProblems(payload).map((problem) => problem.cause(t))],
    [labels.summary, summary],
    [labels.changes, changes],
    [labels.verification, verification],
    [
      labels.facts,
      facts?.map((fact) => `${fact.key} = ${fact.value}${fact.source_path ? ` (${fact.source_path})` : ''}`),
    ],
    [labels.risks, risks],
    [labels.rollback, rollback],
    [labels.tool, tool],
    [labels.domains, domains?.join(', ')],
    [labels.job, job],
    [labels.other, otherFields(rest, SCAN_FIELDS)],
  ];
}

function proposalEntries({ payload, trail }: SignoffRecord, { t }: Context): Entry[] {
  const { labels } = t.review;
  const { path, reason, job, run, fold } = changeOf(payload);
  if (fold) {
    return [
      [t.review.kinds.handoff, reason],
      [labels.note, path],
    ];
  }
  return [
    [labels.note, path],
    [labels.reason, reason],
    [labels.rule, trail[0]?.why],
    [labels.job, job],
    [labels.run, run],
  ];
}

/** Unknown fields are kept and approved with the rest, so they are shown with the rest. */
function otherFields(fields: JsonObject, shown: readonly string[] = []): string[] {
  return Object.entries(fields)
    .filter(([name]) => !shown.includes(name))
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
}
