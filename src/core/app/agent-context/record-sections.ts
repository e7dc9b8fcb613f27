import { oneLine, shorten } from '../../base/text/inert';
import { joinSentences } from '../../base/text/sentences';
import { REMINDER_MS } from '../../records/load-records';
import {
  enteredBy,
  isFinished,
  lastEvent,
  ofKind,
  outcomeOf,
  type RecordProblem,
  type SignoffRecord,
} from '../../records/record';
import type { DomainRating } from '../../review/gate/rate-domains';
import { approvalComment } from '../../review/jobs/approval-comment';
import { answersTo, assigneeOf, isMeantFor } from '../../review/jobs/assignment';
import { whyHeldBy } from '../../review/jobs/gate-hold';
import { leaseEndOf } from '../../review/jobs/lease';
import { rolesOf } from '../../vault/config/ownership';
import type { Context } from '../../vault/context';
import { recordDetails, recordRow } from '../views/record-row';
import type { ContextSection } from './budget';

const REMARK_LENGTH = 240;
/** A comment may set a condition, and is cut only where it would crowd out the rest. */
const COMMENT_LENGTH = 600;

export function jobSection(record: SignoffRecord, context: Context): ContextSection {
  const details = recordDetails(record, context).flatMap(({ label, lines, style }) =>
    style === 'text' ? [`${label}: ${lines.join(' ')}`] : [`${label}:`, ...lines.map((line) => `- ${line}`)],
  );
  return {
    title: `Job ${record.id}`,
    lines: [`Status: ${statusLine(record, context)}`, ...details].map(oneLine),
    weight: 4,
    rest: () => `Read ${record.path} for the rest.`,
  };
}

export function openJobsSection(
  records: readonly SignoffRecord[],
  domains: readonly DomainRating[],
  context: Context,
): ContextSection {
  const { caller, control } = context;
  const roles = rolesOf(control.owners, caller);
  const concern = (record: SignoffRecord): string | undefined => {
    const { status, trail } = record;
    const claimedBy = lastEvent(record, 'claim')?.by;
    if (status === 'done' || status === 'cancelled') return undefined;
    if (roles.includes('executor') && isMeantFor(record, context))
      return whyHeldBy(domains, record, context) === undefined ? 'you can claim it' : 'the gate holds it';
    if (claimedBy === caller) return 'you claimed it';
    if (status === 'review' && roles.includes('reviewer')) return 'you can review it';
    if (status === 'draft' && roles.includes('planner')) return 'you can plan it';
    return trail[0]?.by === caller ? 'you sent it' : undefined;
  };
  const lines = newestFirst(ofKind(records, 'job')).flatMap((record) => {
    const why = concern(record);
    return why ? `- ${record.id} (${why}): ${record.title} — ${statusLine(record, context)}` : [];
  });
  return {
    title: 'Your open jobs',
    lines,
    weight: 2,
    rest: (given) => `List the jobs for ${lines.length - given} more.`,
  };
}

/** The caller's records. What was turned down or commented on comes first, since a cut takes from the end. */
export function outcomesSection(records: readonly SignoffRecord[], context: Context): ContextSection {
  const { caller, clock } = context;
  const since = clock.now().getTime() - REMINDER_MS;
  const own = newestFirst(records.filter((record) => isOutcomeFor(record, caller)));
  const waiting = own.filter((record) => record.type.needsPerson(record, context));
  const decided = own.filter((record) => !waiting.includes(record) && Date.parse(record.last.at) >= since);
  const lines = [...new Set([...decided.filter(isWorthHeeding), ...decided, ...waiting])].map(
    (record) => `- ${record.id}: ${record.title} — ${statusLine(record, context)}`,
  );
  return {
    title: 'What became of your proposals, handoffs and jobs',
    lines,
    weight: 2,
    rest: (given) => `List the proposals, handoffs and jobs for ${lines.length - given} more.`,
  };
}

/** An open job has a section of its own, and one that simply went well needs no word. */
function isOutcomeFor(record: SignoffRecord, caller: string): boolean {
  const { type, trail, last } = record;
  if (type.kind !== 'job') return trail[0]?.by === caller;
  const assignee = assigneeOf(record);
  const hadPart = trail.some(({ by }) => by === caller) || (assignee && answersTo(caller, assignee));
  return Boolean(hadPart) && isFinished(record) && last.by !== caller && isWorthHeeding(record);
}

function isWorthHeeding(record: SignoffRecord): boolean {
  return ['rejected', 'cancelled'].includes(record.status) || commentOn(record) !== '';
}

export function unreadableSection(problems: readonly RecordProblem[], { t }: Context): ContextSection {
  return {
    title: 'Records that could not be read',
    lines: problems.map(({ path, cause }) => oneLine(`- ${path}: ${cause(t)}`)),
    weight: 1,
    rest: () => 'Ask for the status.',
  };
}

/** The status, with what the person or a reviewer said about it. */
function statusLine(record: SignoffRecord, context: Context): string {
  const { status, type } = record;
  const { remark: own = '' } = recordRow(record, context);
  const remark = joinSentences(shorten(own, REMARK_LENGTH), shorten(commentOn(record), COMMENT_LENGTH));
  const approval = type.kind === 'job' && !isFinished(record) ? approvalComment(record) : undefined;
  const leaseEnd = leaseEndOf(record);
  return [
    outcomeOf(enteredBy(record).decision, status),
    leaseEnd && `, lease until ${leaseEnd}`,
    remark && ` (${remark})`,
    approval && `. The person said on approving it: ${shorten(approval, COMMENT_LENGTH)}`,
  ].join('');
}

/** What was said with the last decision. An open job's remark has that already. */
function commentOn(record: SignoffRecord): string {
  const { type, last, expiry } = record;
  return !last.from || expiry || (type.kind === 'job' && !isFinished(record)) ? '' : last.why;
}

function newestFirst(records: readonly SignoffRecord[]): SignoffRecord[] {
  return [...records].sort((a, b) => Date.parse(b.last.at) - Date.parse(a.last.at));
}
