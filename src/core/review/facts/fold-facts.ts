import { SignoffError } from '../../base/errors';
import { wasRedacted } from '../../base/secrets/redact';
import { redactUnder } from '../../base/secrets/split-secrets';
import { comparableName } from '../../base/text/normalize';
import { describeAll } from '../../base/validation';
import { appendText } from '../../markdown/edits/append-text';
import type { SignoffRecord } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { clashesIn } from '../handoffs/handoff';
import { domainsOf, factsOf, type Fact } from '../handoffs/waiting';
import { COLUMN_TITLES } from './columns';
import { factsIn, readFactTables } from './fact-table';
import { rowFinder, shareDomain } from './filing';
import { foldRow, type FoldedRow } from './fold-row';
import { withBlock, withRecentChange } from './recent-changes';
import { sourceReader, type FactSource } from './sources';
import { writeRows } from './write-rows';

const NEW_NOTE =
  '# Canonical state\n\nThe facts that hold now. Each row names its source, where the detail is.\n';
const TITLES = Object.values(COLUMN_TITLES);
const NEW_TABLE = `| ${TITLES.join(' | ')} |\n|${' --- |'.repeat(TITLES.length)}\n`;

export interface FoldResult {
  readonly text: string;
  /** For each key of the handoff: what it says, and what the note said before. */
  readonly rows: readonly { readonly key: string; readonly value: string; readonly was: string | null }[];
  readonly sources: readonly FactSource[];
  readonly warnings: readonly string[];
}

/** The canonical note with a handoff's facts in it, verified now against their sources as they are now. */
export async function foldFacts(
  context: Context,
  handoff: SignoffRecord,
  current: string | null,
): Promise<FoldResult> {
  const note = withTable(current ?? NEW_NOTE);
  const tables = readFactTables(note);
  const [first] = tables;
  if (!first) throw new SignoffError('conflict', (t) => t.facts.openFence(canonicalPath(context.control)));

  const present = factsIn(tables);
  const rowsFor = rowFinder(present);
  const sourcesIn = sourceReader(context);
  const changes: FoldedRow[] = [];
  const rows = [];
  for (const fact of factsToFold(handoff)) {
    const same = rowsFor(handoff, fact);
    const beside = present.find(({ domains }) => shareDomain(domains, domainsOf(handoff, fact)));
    const places =
      same.length > 0 ? same.map((row) => ({ table: row.table, row })) : [{ table: beside?.table ?? first }];
    for (const place of places) changes.push(await foldRow(context, sourcesIn, { handoff, fact, ...place }));
    rows.push({ key: fact.key, value: fact.value, was: same[0]?.value ?? null });
  }
  const redacted = rows.filter(({ key, value }) => wasRedacted([key, value]));
  return {
    text: withRecentChange(writeRows(note, changes), handoff, today(context)),
    rows,
    sources: changes.flatMap(({ sources }) => sources),
    warnings: [
      ...redacted.map(({ key }) => context.t.facts.foldsRedacted(key)),
      ...new Set(changes.flatMap(({ warnings }) => warnings)),
    ],
  };
}

/** One for each key. The handoff's note may have been edited, so what submitting checks is checked again. */
function factsToFold(handoff: SignoffRecord): Fact[] {
  const facts = factsOf(handoff);
  const clashes = clashesIn(facts);
  if (clashes.length > 0) throw new SignoffError('invalid-input', describeAll(clashes));
  const byKey = new Map<string, Fact>();
  for (const fact of facts) {
    const earlier = byKey.get(comparableName(fact.key));
    const domains = earlier && [earlier, fact].flatMap((each) => domainsOf(handoff, each));
    byKey.set(comparableName(fact.key), {
      ...fact,
      ...earlier,
      value: redactUnder(fact.key, fact.value),
      ...(earlier && earlier.domain !== fact.domain && { domain: [...new Set(domains)].join(', ') }),
    });
  }
  return [...byKey.values()];
}

function withTable(note: string): string {
  if (readFactTables(note).length > 0) return note;
  try {
    return appendText(note, `\n${NEW_TABLE}\n`, 'Facts', '');
  } catch {
    // It has no such heading, or several.
    return withBlock(note, `## Facts\n\n${NEW_TABLE}`);
  }
}
