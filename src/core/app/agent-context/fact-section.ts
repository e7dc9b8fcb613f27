import { compareText } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { oneLine } from '../../base/text/inert';
import { comparableName, comparableValue } from '../../base/text/normalize';
import { lastEvent, ofKind, type SignoffRecord } from '../../records/record';
import { DEFAULT_DOMAIN } from '../../review/facts/fact-table';
import { shareDomain } from '../../review/facts/match-rows';
import { gateLevelOf, type RatedFact } from '../../review/gate/rate-domains';
import { domainsOf, factsOf, isWaiting } from '../../review/handoffs/waiting';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { isHeldBack } from '../../vault/search/do-not-ingest';
import type { ContextSection } from './budget';

/** A longer value is left out whole, since half of one can mislead and the whole would crowd out the other facts. */
const LONGEST_VALUE = 400;

interface KnownFact {
  readonly key: string;
  readonly value: string;
  readonly domains: readonly string[];
  /** When it was verified or accepted. */
  readonly day: string;
  readonly freshness: string;
  readonly path: string;
}

/**
 * The facts that the person has accepted: the canonical note's, and those of handoffs that are not folded into it yet. Cuts
 * take from the end, so those of the `wanted` domains come first, and then the newest.
 */
export async function factSection(
  context: Context,
  rows: readonly RatedFact[],
  records: readonly SignoffRecord[],
  wanted: readonly string[],
): Promise<ContextSection[]> {
  const { control, files } = context;
  const path = canonicalPath(control);
  const { accepted, replaced } = unfoldedFacts(records, rows);
  if (rows.length + accepted.length === 0 || control.isExcluded(path)) return [];
  if (await isHeldBack(context, path, (await files.read(path).catch(() => null)) ?? '')) return [];

  const inNote = rows
    .filter((row) => !replaced.has(row))
    .map((row) => ({ ...row, day: row.verifiedOn ?? '', freshness: freshnessOf(row), path }));
  const isWanted = ({ domains }: KnownFact) => Number(shareDomain(domains, wanted));
  const lines = [...accepted, ...inNote]
    .sort((a, b) => isWanted(b) - isWanted(a) || compareText(b.day, a.day))
    .map(factLine);
  return [
    {
      title: `Accepted facts (${path})`,
      lines,
      weight: 4,
      rest: (given) => `Read ${path} for the other ${lines.length - given} of ${lines.length} facts.`,
    },
  ];
}

/** The newest come first. `replaced` has the rows that they would change or confirm. */
function unfoldedFacts(records: readonly SignoffRecord[], rows: readonly RatedFact[]) {
  const acceptedAt = (record: SignoffRecord) => lastEvent(record, 'accept')?.at ?? '';
  const handoffs = ofKind(records, 'handoff')
    .filter((record) => record.status === 'accepted' && !record.integrityProblem && isWaiting(record))
    .sort((a, b) => Date.parse(acceptedAt(b)) - Date.parse(acceptedAt(a)));
  const accepted: KnownFact[] = [];
  const replaced = new Set<RatedFact>();
  for (const record of handoffs) {
    const day = acceptedAt(record).slice(0, 10);
    const newer = [...accepted];
    for (const fact of factsOf(record)) {
      const domains = domainsOf(record, fact);
      const isSame = (other: KnownFact | RatedFact) =>
        comparableName(other.key) === comparableName(fact.key) && shareDomain(other.domains, domains);
      if (newer.some(isSame)) continue;
      // A row that was verified later stays, and the agent gets both with their dates.
      const older = rows.filter((row) => isSame(row) && (row.verifiedOn ?? '') <= day);
      for (const row of older) replaced.add(row);
      const differs = older.some(({ value }) => comparableValue(value) !== comparableValue(fact.value));
      const freshness = `accepted ${day}, ${differs ? 'the note still has an older value' : 'not yet in the note'}`;
      accepted.push({ key: fact.key, value: fact.value, domains, day, freshness, path: record.path });
    }
  }
  return { accepted, replaced };
}

function freshnessOf({ verifiedOn, reasons }: RatedFact): string {
  const [gravest] = [...reasons].sort((a, b) => gateLevelOf(b) - gateLevelOf(a));
  const verified = verifiedOn ? `verified ${verifiedOn}` : 'undated';
  return gravest ? `${verified}; check it before use: ${gravest.message}` : verified;
}

function factLine({ key, value, domains, freshness, path }: KnownFact): string {
  const named = domains.filter((domain) => comparableName(domain) !== DEFAULT_DOMAIN).join(', ');
  const shown = value.length > LONGEST_VALUE ? `[too long, read ${path}]` : value;
  return oneLine(
    redact(`- ${key === value ? '' : `${key}: `}${shown} (${named && `${named}; `}${freshness})`),
  );
}
