import { compareText } from '../../base/paths';
import { comparableName } from '../../base/text/normalize';
import { HOUR } from '../../base/time-units';
import { loadRecords, type RecordSet } from '../../records/load-records';
import { ofKind } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import { GATE_STATUSES, type GateStatus } from '../../vault/config/policy';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { DEFAULT_DOMAIN, hasKeys, type FactRow } from '../facts/fact-table';
import { rowFinder } from '../facts/match-rows';
import type { HandoffStatus } from '../handoffs/transitions';
import { domainsOf, factsOf, isWaiting, waitingSince, wasAccepted, wasFolded } from '../handoffs/waiting';
import {
  checkFacts,
  domainsAtStake,
  factReasons,
  handoffReasons,
  limitsOf,
  missingNote,
  unreadableHandoffs,
  type GateReason,
} from './reasons';

export interface DomainRating {
  /** The domain's name, in the first spelling that was seen. */
  readonly domain: string;
  readonly status: GateStatus;
  /** Whether the person has confirmed the domain, through a fact, an accepted handoff or the policy. */
  readonly known: boolean;
  /** The most severe comes first. */
  readonly reasons: readonly GateReason[];
  /** How many rows of the canonical note are in this domain. */
  readonly facts: number;
  /** The keys of the facts whose source cannot be checked, such as an address, or a file that no machine has reported. */
  readonly unchecked: readonly string[];
  /** What the command last found of the sources outside the vault. */
  readonly outside: readonly OutsideResult[];
  /** Set when it holds facts from a table that cannot name domains, which may therefore bear on any job. */
  readonly bearsOnAll?: boolean;
}

export interface OutsideResult {
  readonly path: string;
  readonly machine: string;
  readonly state: 'found' | 'missing';
  readonly checkedAt: string;
}

interface Tally extends Pick<DomainRating, 'domain'> {
  known: boolean;
  reasons: GateReason[];
  facts: number;
  unchecked: string[];
  outside: OutsideResult[];
  bearsOnAll?: boolean;
}

export interface RatedFact extends Pick<FactRow, 'key' | 'value' | 'domains'> {
  readonly verifiedOn?: string;
  /** Why it may be out of date, by the limits of each of its domains. */
  readonly reasons: readonly GateReason[];
}

export interface Freshness {
  /** Sorted by severity, the worst first, and then by name. */
  readonly domains: DomainRating[];
  /** The rows of the canonical note. */
  readonly facts: readonly RatedFact[];
  /** Whether there is any fact, in the canonical note or in a waiting handoff. */
  readonly hasFacts: boolean;
  /** The paths of all sources, for a host that watches files. */
  readonly sources: readonly string[];
  /** When the next handoff will have waited too long, in epoch milliseconds. */
  readonly changesAt: number;
}

export function worstOf(rated: readonly { status: GateStatus }[]): GateStatus {
  return GATE_STATUSES[Math.max(0, ...rated.map(gateLevelOf))] ?? 'OK';
}

export function gateLevelOf({ status }: { status: GateStatus }): number {
  return GATE_STATUSES.indexOf(status);
}

export async function rateDomains(context: Context): Promise<DomainRating[]> {
  return (await readFreshness(context)).domains;
}

/** Rates the domains, reading only as many handoffs as it takes to judge a job in these domains. */
export async function freshnessFor(context: Context, domains: readonly string[] = []): Promise<Freshness> {
  const omitOld = await settledStatuses(context);
  return freshnessAmong(context, await loadRecords(context, { kinds: ['handoff'], omitOld }), [domains]);
}

/**
 * Rates the domains for several jobs, each given as its list of domains. `recent` omits old handoffs in
 * `settledStatuses`. Those can only make a domain known, so they are parsed only if a job has no known domain.
 */
export async function freshnessAmong(
  context: Context,
  recent: RecordSet,
  jobs: readonly (readonly string[])[],
): Promise<Freshness> {
  const freshness = await readFreshness(context, recent);
  const known = new Set(
    freshness.domains.flatMap(({ domain, known }) => (known ? comparableName(domain) : [])),
  );
  const isEnough = jobs.every(
    (own) => own.length === 0 || own.some((each) => known.has(comparableName(each))),
  );
  return isEnough ? freshness : readFreshness(context);
}

/**
 * The statuses in which an old handoff can be skipped. Folded handoffs are needed when the canonical note is missing,
 * since they show that it should exist.
 */
export async function settledStatuses({ files, control }: Context): Promise<HandoffStatus[]> {
  const hasNote = (await files.stat(canonicalPath(control)).catch(() => null)) !== null;
  return ['accepted', 'rejected', ...(hasNote ? (['folded', 'archived'] as const) : [])];
}

/** Rates the domains from the canonical note, its sources and the handoffs: those in `records`, or else all of them. */
export async function readFreshness(context: Context, records?: RecordSet): Promise<Freshness> {
  const { control } = context;
  const [now, day] = [context.clock.now().getTime(), today(context)];
  const rated = new Map<string, Tally>();
  const ratingsOf = (names: readonly string[]) =>
    new Set(
      names.map((domain) => {
        const rating: Tally = rated.get(comparableName(domain)) ?? {
          domain,
          known: false,
          reasons: [],
          facts: 0,
          unchecked: [],
          outside: [],
        };
        rated.set(comparableName(domain), rating);
        return rating;
      }),
    );

  const { facts, isGone, unreadable } = await checkFacts(context, day);
  const rows = facts.map((fact): RatedFact => {
    const reasons = [...ratingsOf(fact.domains)].flatMap((rating) => {
      const own = factReasons(context, fact, limitsOf(control.policy, rating.domain), day);
      rating.facts++;
      rating.reasons.push(...own);
      if (fact.sources.some(({ state, checks }) => state === 'unchecked' && !checks))
        rating.unchecked.push(fact.key);
      for (const { path, machine, isMissing, at } of fact.sources.flatMap(({ checks = [] }) => checks)) {
        if (!rating.outside.some((each) => each.path === path && each.machine === machine))
          rating.outside.push({ path, machine, state: isMissing ? 'missing' : 'found', checkedAt: at });
      }
      if (!hasKeys(fact.table) && fact.table.columns.domain === undefined) rating.bearsOnAll = true;
      return own;
    });
    const { key, value, domains, verification } = fact;
    return { key, value, domains, verifiedOn: verification.day, reasons };
  });

  const set = records ?? (await loadRecords(context, { kinds: ['handoff'] }));
  const handoffs = ofKind(set.records, 'handoff');
  for (const record of handoffs.filter(wasAccepted)) ratingsOf(domainsOf(record));
  ratingsOf(Object.keys(control.policy.freshness?.domains ?? {}));
  for (const rating of rated.values()) rating.known = true;

  // If the canonical note is missing, or it or a handoff is unreadable, no domain's facts can be trusted.
  const ofNote = isGone && handoffs.some(wasFolded) ? await missingNote(context) : unreadable;
  const ofAll = [...(ofNote ? [ofNote] : []), ...unreadableHandoffs(context, set)];
  if (ofAll.length > 0)
    for (const { reasons } of ratingsOf(rated.size > 0 ? [...rated.keys()] : [DEFAULT_DOMAIN]))
      reasons.push(...ofAll);

  const waiting = handoffs.filter(isWaiting);
  const rowsFor = rowFinder(facts);
  const deadlines: number[] = [];
  for (const record of waiting) {
    for (const { domain, reasons } of ratingsOf(domainsAtStake(record, rowsFor))) {
      const limits = limitsOf(control.policy, domain);
      reasons.push(...handoffReasons(context, record, limits));
      deadlines.push(waitingSince(context, record) + limits.maxWaitHours * HOUR);
    }
  }
  for (const record of handoffs) if (record.status === 'deferred') ratingsOf(domainsAtStake(record, rowsFor));

  return {
    domains: [...rated.values()]
      .map(({ domain, reasons, ...counts }) => ({
        domain,
        status: worstOf(reasons),
        reasons: reasons.sort((a, b) => gateLevelOf(b) - gateLevelOf(a)),
        ...counts,
      }))
      .sort(
        (a, b) =>
          gateLevelOf(b) - gateLevelOf(a) || compareText(comparableName(a.domain), comparableName(b.domain)),
      ),
    facts: rows,
    changesAt: Math.min(...deadlines.filter((deadline) => deadline >= now)),
    hasFacts: facts.length > 0 || ofAll.length > 0 || waiting.some((record) => factsOf(record).length > 0),
    sources: facts.flatMap(({ sources }) => sources.map(({ path }) => path)),
  };
}
