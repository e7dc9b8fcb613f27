import { foldName } from '../canonical/cells';
import { DEFAULT_DOMAIN, factsIn, readFactTables } from '../canonical/fact-table';
import { sourceReader } from '../canonical/sources';
import { readStamp } from '../canonical/stamp';
import { today } from '../control/daily-notes';
import { GATE_STATUSES, type GateStatus } from '../control/policy';
import { canonicalPath } from '../control/write-rule';
import { phraseOf } from '../errors';
import { handoffType } from '../handoffs/handoff-type';
import { domainsOf, factsOf, HOUR_MS, isWaiting, waitingSince } from '../handoffs/waiting';
import type { Context } from '../operation';
import { loadRecords, type RecordSet } from '../records/load-records';
import { compareText } from '../vault/paths';
import { factReasons, type CheckedFact } from './fact-reasons';
import { handoffReasons } from './handoff-reasons';
import { limitsOf } from './limits';
import type { Reason } from './reason';

export interface DomainRating {
  /** As it was first spelled. */
  readonly domain: string;
  readonly status: GateStatus;
  /** The gravest first. */
  readonly reasons: readonly Reason[];
  /** How many rows of the canonical note it has. */
  readonly facts: number;
  /** The keys of those with a source that cannot be checked, such as one outside the vault. */
  readonly unchecked: readonly string[];
}

export interface Freshness {
  /** The gravest first, then by name. */
  readonly domains: DomainRating[];
  /** Whether there is any fact, in the canonical note or on its way there. */
  readonly hasFacts: boolean;
  /** The paths of all sources, for a host that watches files. */
  readonly sources: readonly string[];
  /** When the next handoff will have waited too long, in epoch milliseconds. */
  readonly changesAt: number;
}

export function worstOf(rated: readonly { status: GateStatus }[]): GateStatus {
  return GATE_STATUSES[Math.max(0, ...rated.map(gravityOf))] ?? 'OK';
}

export function gravityOf({ status }: { status: GateStatus }): number {
  return GATE_STATUSES.indexOf(status);
}

/** Reads the canonical note, its sources and the handoffs. `records`, when given, must hold all handoffs. */
export async function rateDomains(context: Context, records?: RecordSet): Promise<DomainRating[]> {
  return (await readFreshness(context, records)).domains;
}

export async function readFreshness(context: Context, records?: RecordSet): Promise<Freshness> {
  const { control, t } = context;
  const [now, day] = [context.clock.now().getTime(), today(context)];
  const rated = new Map<string, { domain: string; reasons: Reason[]; facts: number; unchecked: string[] }>();
  const ratingsOf = (names: readonly string[]) =>
    new Set(
      names.map((domain) => {
        const rating = rated.get(foldName(domain)) ?? { domain, reasons: [], facts: 0, unchecked: [] };
        rated.set(foldName(domain), rating);
        return rating;
      }),
    );

  const facts = await checkFacts(context, day).catch((error: unknown) => {
    const [message, path] = [phraseOf(error)(t), canonicalPath(control)];
    for (const { reasons } of ratingsOf([DEFAULT_DOMAIN]))
      reasons.push({ kind: 'canonical-unreadable', status: 'WARN_HIGH', message, path });
    return undefined;
  });
  for (const fact of facts ?? []) {
    for (const rating of ratingsOf(fact.domains)) {
      rating.facts++;
      rating.reasons.push(...factReasons(context, fact, limitsOf(control.policy, rating.domain), day));
      if (fact.sources.some(({ state }) => state === 'unchecked')) rating.unchecked.push(fact.key);
    }
  }

  const all = (records ?? (await loadRecords(context, { types: [handoffType] }))).records;
  const handoffs = all.filter(({ type }) => type === handoffType);
  const waiting = handoffs.filter(isWaiting);
  const deadlines: number[] = [];
  for (const record of waiting) {
    for (const { domain, reasons } of ratingsOf(domainsOf(record))) {
      const limits = limitsOf(control.policy, domain);
      reasons.push(...handoffReasons(context, record, limits));
      deadlines.push(waitingSince(context, record) + limits.maxWaitHours * HOUR_MS);
    }
  }
  // These make a domain known, so that its jobs are not judged on the others.
  for (const record of handoffs) if (record.status !== 'rejected') ratingsOf(domainsOf(record));
  ratingsOf(Object.keys(control.policy.freshness?.domains ?? {}));

  return {
    domains: [...rated.values()]
      .map(({ domain, reasons, ...counts }) => ({
        domain,
        status: worstOf(reasons),
        reasons: reasons.sort((a, b) => gravityOf(b) - gravityOf(a)),
        ...counts,
      }))
      .sort((a, b) => gravityOf(b) - gravityOf(a) || compareText(foldName(a.domain), foldName(b.domain))),
    changesAt: Math.min(...deadlines.filter((deadline) => deadline >= now)),
    hasFacts: facts?.length !== 0 || waiting.some((record) => factsOf(record).length > 0),
    sources: (facts ?? []).flatMap(({ sources }) => sources.map(({ path }) => path)),
  };
}

async function checkFacts(context: Context, day: string): Promise<CheckedFact[]> {
  const note = await context.files.read(canonicalPath(context.control));
  const sourcesIn = sourceReader(context);
  return Promise.all(
    factsIn(readFactTables(note ?? '')).map(async (fact) => {
      const stamp = readStamp(fact.cell('verified'), day);
      return { ...fact, stamp, sources: await sourcesIn(fact.cell('source'), stamp.hashes) };
    }),
  );
}
