import { phraseOf } from '../../base/errors';
import { comparableName } from '../../base/text/normalize';
import { joinSentences } from '../../base/text/sentences';
import { DAY } from '../../base/time-units';
import { readCell } from '../../markdown/blocks/table-cells';
import type { RecordSet } from '../../records/load-records';
import { recordTypesOf, type SignoffRecord } from '../../records/record';
import { typesAt } from '../../records/record-files';
import type { GateStatus, Policy } from '../../vault/config/policy';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { DEFAULT_DOMAIN, factsIn, readFactTables, type FactRow } from '../facts/fact-table';
import { movedCanonical } from '../facts/find-moved-canonical';
import { isMarkedStale } from '../facts/freshness-mark';
import type { RowFinder } from '../facts/match-rows';
import { sourceReader, type FactSource } from '../facts/sources';
import {
  changedCheckOf,
  hasChanged,
  lostCheckOf,
  readVerification,
  type Verification,
} from '../facts/verification';
import { domainsOf, factsOf, hoursWaited, isWaiting } from '../handoffs/waiting';

type ReasonKind =
  | 'source-missing'
  | 'source-changed'
  | 'source-unreadable'
  | 'fact-old'
  | 'fact-undated'
  | 'fact-marked'
  | 'handoff-waiting'
  | 'handoff-untriaged'
  | 'handoff-unreadable'
  | 'canonical-missing'
  | 'canonical-unreadable';

/** Why a domain is not `OK`. */
export interface GateReason {
  readonly kind: ReasonKind;
  readonly status: Exclude<GateStatus, 'OK'>;
  readonly message: string;
  /** The file to look at: the changed source, the handoff's note, or else the canonical note. */
  readonly path: string;
  /** The key and value of the fact concerned, if any. */
  readonly key?: string;
  readonly value?: string;
  readonly handoff?: string;
}

/** The key of the fact whose verification would clear this reason. Verifying cannot fix a missing or unreadable source. */
export function keyToVerify({ kind, key }: GateReason): string | undefined {
  return kind === 'source-missing' || kind === 'source-unreadable' ? undefined : key;
}

interface FreshnessLimits {
  readonly maxAgeDays: number;
  readonly maxWaitHours: number;
}

export function limitsOf({ freshness }: Policy, domain: string): FreshnessLimits {
  const [, own] =
    Object.entries(freshness?.domains ?? {}).find(
      ([name]) => comparableName(name) === comparableName(domain),
    ) ?? [];
  return {
    maxAgeDays: own?.maxAgeDays ?? freshness?.maxAgeDays ?? 30,
    maxWaitHours: own?.maxWaitHours ?? freshness?.maxWaitHours ?? 48,
  };
}

interface CheckedFact extends FactRow {
  readonly verification: Verification;
  readonly sources: readonly FactSource[];
}

export function factReasons(
  context: Context,
  fact: CheckedFact,
  limits: FreshnessLimits,
  today: string,
): GateReason[] {
  const words = context.t.facts.reasons;
  const { key, value, verification, sources, table } = fact;
  const reason = (
    kind: GateReason['kind'],
    status: GateReason['status'],
    message: string,
    path = canonicalPath(context.control),
  ): GateReason[] => [{ kind, status, message, path, key, value }];

  const found = sources.flatMap((source) => {
    const { state, path } = source;
    if (state === 'missing') return reason('source-missing', 'WARN_HIGH', words.sourceMissing(key, path));
    const [lost, changed] = [lostCheckOf(source, verification), changedCheckOf(source, verification)];
    if (lost) return reason('source-missing', 'WARN_HIGH', words.missingOn(key, path, lost.machine));
    if (changed) return reason('source-changed', 'WARN_HIGH', words.changedOn(key, path, changed.machine));
    // A cloud drive may only have yet to download it, so this is no high warning.
    if (source.isUnread) return reason('source-unreadable', 'WARN', words.sourceUnreadable(key, path), path);
    if (!hasChanged(source, verification)) return [];
    return reason('source-changed', 'WARN_HIGH', words.sourceChanged(key, path), path);
  });
  const mark = fact.cell('freshness');
  if (isMarkedStale(mark)) found.push(...reason('fact-marked', 'WARN', words.marked(key, readCell(mark))));
  // A table with no "Last verified" column does not track age, so its facts never count as old.
  if (table.columns.verified === undefined) return found;
  if (verification.day === undefined)
    return [...found, ...reason('fact-undated', 'WARN', words.undated(key))];

  const age = Math.round((Date.parse(today) - Date.parse(verification.day)) / DAY);
  const limit = limits.maxAgeDays;
  if (age <= limit) return found;
  const status = age > 2 * limit ? 'WARN_HIGH' : 'WARN';
  return [...found, ...reason('fact-old', status, words.old(key, age, limit))];
}

interface CheckedNote {
  readonly facts: readonly CheckedFact[];
  readonly isGone?: boolean;
  readonly unreadable?: GateReason;
}

/** The canonical note's rows, each with its date and its sources as they are now. */
export async function checkFacts(context: Context, day: string): Promise<CheckedNote> {
  const path = canonicalPath(context.control);
  const sourcesIn = sourceReader(context);
  try {
    const note = await context.files.read(path);
    const facts = factsIn(readFactTables(note ?? '')).map(async (fact) => {
      const verification = readVerification(fact.cell('verified'), day);
      return { ...fact, verification, sources: await sourcesIn(fact.cell('source'), verification.hashes) };
    });
    return { facts: await Promise.all(facts), isGone: note === null };
  } catch (error) {
    const message = phraseOf(error)(context.t);
    return { facts: [], unreadable: { kind: 'canonical-unreadable', status: 'WARN_HIGH', message, path } };
  }
}

export async function missingNote(context: Context): Promise<GateReason> {
  const { reasons, seemsMoved } = context.t.facts;
  const [path, moved] = [canonicalPath(context.control), await movedCanonical(context)];
  const message = joinSentences(reasons.noteGone(path), moved ? seemsMoved(moved) : reasons.restore);
  return { kind: 'canonical-missing', status: 'WARN_HIGH', message, path: moved ?? path };
}

/** A reason for each file among the handoffs that could not be read, and so may hold newer facts of any domain. */
export function unreadableHandoffs(context: Context, { records, problems }: RecordSet): GateReason[] {
  const { control, t } = context;
  return problems
    .filter(({ path }) => typesAt(control, path, recordTypesOf(context, ['handoff'])).length > 0)
    .filter(({ path }) => !records.some((record) => record.path === path))
    .map(({ path, cause }) => ({
      kind: 'handoff-unreadable',
      status: 'WARN_HIGH',
      message: t.facts.reasons.handoffUnreadable(path, cause(t)),
      path,
    }));
}

/** The domains that a handoff names, and the domains of the rows that it would add or change. */
export function domainsAtStake(record: SignoffRecord, rowsFor: RowFinder): string[] {
  const ofFacts = factsOf(record).flatMap((fact) => {
    const rows = rowsFor(record, fact);
    return rows.length > 0 ? rows.flatMap(({ domains }) => domains) : domainsOf(record, fact);
  });
  const named = domainsOf(record).filter(
    (domain) => ofFacts.length === 0 || comparableName(domain) !== DEFAULT_DOMAIN,
  );
  return [...named, ...ofFacts];
}

export function handoffReasons(
  context: Context,
  record: SignoffRecord,
  { maxWaitHours }: FreshnessLimits,
): GateReason[] {
  const words = context.t.facts.reasons;
  const { id: handoff, title, path, status } = record;
  if (status === 'untriaged')
    return [{ kind: 'handoff-untriaged', status: 'WARN', message: words.untriaged(title), path, handoff }];
  if (!isWaiting(record) || factsOf(record).length === 0) return [];

  const isOverdue = hoursWaited(context, record) > maxWaitHours;
  const message = isOverdue ? words.overdue(title, maxWaitHours) : words.waiting(title);
  return [{ kind: 'handoff-waiting', status: isOverdue ? 'WARN_HIGH' : 'WARN', message, path, handoff }];
}
