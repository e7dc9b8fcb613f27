import type { SignoffRecord } from '../../records/record';
import { judgeGate, type Gate } from '../../review/gate/gate';
import { freshnessFor } from '../../review/gate/rate-domains';
import { gateQuestionOf, isAtGate } from '../../review/jobs/gate-hold';
import { isStuck } from '../../review/jobs/lease';
import type { Context } from '../../vault/context';
import type { Detail } from './record-view';

const BEFORE_THE_QUEUE = ['draft', 'waiting_approval', 'failed'];

const MAX_REASONS = 5;

/** For a job that is yet to be claimed. A vault without facts has no gate to speak of. */
export async function gateOfJob(context: Context, record: SignoffRecord): Promise<Gate | undefined> {
  if (!(BEFORE_THE_QUEUE.includes(record.status) || isAtGate(record) || isStuck(record, context)))
    return undefined;
  const question = gateQuestionOf(record, context);
  const { domains, hasFacts } = await freshnessFor(context, question.domains);
  const gate = judgeGate(domains, question, context.control.policy);
  return hasFacts || gate.holds ? gate : undefined;
}

export function gateDetails({ holds, status, domains }: Gate, { t }: Context): Detail[] {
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
