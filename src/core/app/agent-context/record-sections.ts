import { oneLine, shorten } from '../../base/text/inert';
import { joinSentences } from '../../base/text/sentences';
import { REMINDER_MS } from '../../records/load-records';
import { isFinished, lastEvent, ofKind, type RecordProblem, type SignoffRecord } from '../../records/record';
import type { DomainRating } from '../../review/gate/rate-domains';
import { isMeantFor } from '../../review/jobs/assignment';
import { whyHeldBy } from '../../review/jobs/gate-hold';
import { leaseEndOf } from '../../review/jobs/lease';
import { rolesOf } from '../../vault/config/ownership';
import type { Context } from '../../vault/context';
import { recordDetails, recordRow } from '../views/record-row';
import type { ContextSection } from './budget';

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

/** The caller's proposals and handoffs: recent decisions first, then those that still wait. */
export function outcomesSection(records: readonly SignoffRecord[], context: Context): ContextSection {
  const since = context.clock.now().getTime() - REMINDER_MS;
  const own = newestFirst(
    records.filter(({ type, trail }) => type.kind !== 'job' && trail[0]?.by === context.caller),
  );
  const waiting = own.filter((record) => record.type.needsPerson(record, context));
  const decided = own.filter((record) => !waiting.includes(record) && Date.parse(record.last.at) >= since);
  const lines = [...decided, ...waiting].map(
    (record) => `- ${record.id}: ${record.title} — ${statusLine(record, context)}`,
  );
  return {
    title: 'What became of your proposals and handoffs',
    lines,
    weight: 2,
    rest: (given) => `List the proposals and handoffs for ${lines.length - given} more.`,
  };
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
  const { status, type, last } = record;
  const { remark: own } = recordRow(record, context);
  // A job's remark has the comment in it, and so may that of a record which is still open.
  const comment = type.kind !== 'job' && last.from && (!own || isFinished(record)) ? last.why : '';
  const remark = joinSentences(own ?? '', comment);
  const leaseEnd = leaseEndOf(record);
  return (
    status + (leaseEnd ? `, lease until ${leaseEnd}` : '') + (remark ? ` (${shorten(remark, 240)})` : '')
  );
}

function newestFirst(records: readonly SignoffRecord[]): SignoffRecord[] {
  return [...records].sort((a, b) => Date.parse(b.last.at) - Date.parse(a.last.at));
}
