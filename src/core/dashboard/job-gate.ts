import { judge, type Gate } from '../gate/gate';
import { readFreshness } from '../gate/rate-domains';
import { jobOf } from '../jobs/contract';
import { assess } from '../jobs/risk';
import type { Context } from '../operation';
import type { SignoffRecord } from '../records/record';
import type { Detail } from './record-details';

const BEFORE_A_CLAIM = ['draft', 'waiting_approval', 'queued', 'failed'];
const MAX_REASONS = 5;

/** For a job that is yet to be claimed. A vault without facts has no gate to speak of. */
export async function gateOfJob(
  context: Context,
  { type, status, payload }: SignoffRecord,
): Promise<Gate | undefined> {
  if (type.kind !== 'job' || !BEFORE_A_CLAIM.includes(status)) return undefined;
  const { policy } = context.control;
  const { contract } = jobOf(payload);
  const { domains, hasFacts } = await readFreshness(context);
  const gate = judge(domains, { domains: contract.domains, risk: assess(contract, policy).risk }, policy);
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
