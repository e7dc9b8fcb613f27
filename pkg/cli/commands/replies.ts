import type { Review } from '../../../src/core/app/views/operations';
import { diffLines } from '../../../src/core/base/patch/diff-lines';
import { wasRedacted } from '../../../src/core/base/secrets/redact';
import { asSentence } from '../../../src/core/base/text/sentences';
import type { AlarmJson } from '../../../src/core/monitoring/schedules/schedule-json';
import type { commonJson } from '../../../src/core/records/common-json';
import type { WriteResult } from '../../../src/core/review/proposals/propose';
import { en } from '../../../src/locales/en';
import { EXIT, shortTime, table, type Reply } from '../program/output';

type RecordJson = ReturnType<typeof commonJson> & {
  risk?: string;
  leaseUntil?: string | null;
  heldBecause?: string | null;
  waitsBecause?: string | null;
  approvalComment?: string | null;
};

const NEXT: Readonly<Record<string, string>> = {
  draft: 'A planner or coordinator adds the plan: signoff job plan ID --file PLAN',
  waiting_approval: 'It needs the person. Do not start until its status is queued.',
  queued: 'An executor takes it: signoff job claim ID',
  running: 'Write with --job ID. When it is finished: signoff job report ID --file REPORT',
  review: 'The person, or a reviewer other than its executor, closes it.',
  submitted: 'The person will decide on it.',
};

/** The reply to a command that changed a record's status: the new status, and the next step. */
export function transitionReply(record: RecordJson): Reply {
  const isBarred = record.risk === 'forbidden' && record.status === 'waiting_approval';
  const next = isBarred
    ? 'It will never be queued: the person has to do it.'
    : record.heldBecause
      ? en.jobs.held(record.id, record.heldBecause)
      : NEXT[record.status]?.replaceAll('ID', () => record.id);
  const redacted = wasRedacted(record) ? ['It held a secret, which was redacted.'] : [];
  const lease = record.leaseUntil
    ? [`Its lease ends at ${shortTime(record.leaseUntil)}: signoff job renew ${record.id}`]
    : [];
  const isAhead = ['queued', 'running'].includes(record.status);
  const comment =
    isAhead && record.approvalComment ? [`The person said on approving it: ${record.approvalComment}`] : [];
  return {
    json: record,
    lines: () => [
      `${record.id} is ${record.status}: ${record.path}`,
      ...comment,
      ...redacted,
      ...lease,
      ...(next ? [next] : []),
      ...(record.waitsBecause ? [record.waitsBecause] : []),
    ],
  };
}

export function reviewLines({ row, details, edited, preview }: Review): string[] {
  return [
    `${row.kind} ${row.id}: ${row.status}${row.label === row.status ? '' : ` (${row.label})`}`,
    row.path,
    ...(row.remark ? [row.remark] : []),
    ...(edited ? ['Its JSON was edited after it was sent.'] : []),
    '',
    ...details.flatMap(({ label, lines, style }) =>
      style === 'text'
        ? [`${label}: ${lines.join(' ')}`]
        : [`${label}:`, ...lines.map((line, at) => `  ${style === 'steps' ? `${at + 1}.` : '-'} ${line}`)],
    ),
    ...(preview ? [...preview.warnings, preview.remark ?? '', ...diffLines(preview.patch)] : []),
  ];
}

export function trailLines({ trail, hash }: RecordJson): string[] {
  const rows = trail.map(({ at, by, relayed, action, to, why, path }) => [
    shortTime(at),
    relayed ? `${by}, relayed by ${relayed}` : by,
    action,
    `→ ${to}`,
    path ?? why,
  ]);
  return ['', `Hash: ${hash.slice(0, 16)}`, 'Trail:', ...table(rows, '  ')];
}

export function recordListLines(records: readonly RecordJson[], whenEmpty: string): string[] {
  return records.length === 0
    ? [whenEmpty]
    : table(records.map(({ id, status, title }) => [id, status, title]));
}

/** The reply to a command that may have made several writes. `said`, if given, replaces the result's message. */
export function routineReply(
  json: WriteResult & { ids?: readonly string[]; remark?: string },
  ...said: string[]
): Reply {
  const { outcome, id, link, message, remark, ids = id ? [id] : [] } = json;
  const isProposed = outcome === 'proposed';
  const undo = [...ids].reverse().map((each) => `signoff undo ${each}`);
  const lines = () => [
    ...(said.length > 0 ? said : [message]),
    ...(remark ? [remark] : []),
    ...(isProposed || undo.length === 0 ? [] : [`Undo: ${undo.join('; ')}`]),
    isProposed ? `Send the person this link: ${link}` : link,
  ];
  return { json, lines, exitCode: isProposed ? EXIT.proposed : EXIT.done };
}

export function alarmLines(alarms: readonly AlarmJson[]): string[] {
  if (alarms.length === 0) return [];
  return [
    '',
    `Failing schedules (${alarms.length}):`,
    ...alarms.map(
      ({ name, reason, check }) => `  ${name}: ${asSentence(reason)} ${en.schedules.check[check]}`,
    ),
  ];
}
