import { SignoffError } from '../../base/errors';
import { wasRedacted } from '../../base/secrets/redact';
import { redactUnder } from '../../base/secrets/split-secrets';
import { comparableName, comparableValue } from '../../base/text/normalize';
import { describeAll } from '../../base/validation';
import { inertCell, readCell, withAnnotationsOf } from '../../markdown/blocks/table-cells';
import { appendText } from '../../markdown/edits/append-text';
import type { SignoffRecord } from '../../records/record';
import { today } from '../../vault/config/daily-notes';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { checkContent, checkForSecrets } from '../../writes/check-content';
import { clashesIn, handoffOf } from '../handoffs/handoff';
import { domainsOf, factsOf, type Fact } from '../handoffs/waiting';
import { COLUMN_TITLES, type FactColumn } from './columns';
import { DEFAULT_DOMAIN, factsIn, hasKeys, readFactTables, type FactRow, type FactTable } from './fact-table';
import { freshCell } from './freshness-mark';
import { domainMoveOf, rowFinder, shareDomain } from './match-rows';
import { withBlock, withRecentChange } from './recent-changes';
import { sourceCell } from './source-cell';
import { sourceReader, type FactSource, type SourceReader } from './sources';
import { statementCell } from './statement';
import { dateLike, hasChanged, lostCheckOf, hashesOf, readVerification, verifiedCell } from './verification';
import { writeRows, type RowChange } from './write-rows';

const NEW_NOTE =
  '# Canonical state\n\nThe facts that hold now. Each row names its source, where the detail is.\n';
const TITLES = Object.values(COLUMN_TITLES);
const NEW_TABLE = `| ${TITLES.join(' | ')} |\n|${' --- |'.repeat(TITLES.length)}\n`;

export interface FoldResult {
  readonly text: string;
  /** For each key in the handoff, the new value and the value that the note had before. */
  readonly rows: readonly { readonly key: string; readonly value: string; readonly was: string | null }[];
  readonly sources: readonly FactSource[];
  readonly warnings: readonly string[];
}

/** The canonical note with a handoff's facts in it, verified now against their sources as they are now. */
async function foldFacts(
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
    const positions =
      same.length > 0 ? same.map((row) => ({ table: row.table, row })) : [{ table: beside?.table ?? first }];
    for (const position of positions)
      changes.push(await foldRow(context, sourcesIn, { handoff, fact, ...position }));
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
      ...(await mayContradict(context, sourcesIn, present, changes)),
    ],
  };
}

/**
 * The handoff's facts, one per key. Clashes are checked again, since the note may have been edited after submission.
 */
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

/** Warns of each row without a key that has a new row's source, since it may be the same fact in other words. */
async function mayContradict(
  { t }: Context,
  sourcesIn: SourceReader,
  present: readonly FactRow[],
  changes: readonly FoldedRow[],
): Promise<string[]> {
  const added = new Set(
    changes.flatMap(({ line, sources }) => (line ? [] : sources.map(({ path }) => path))),
  );
  const warnings = [];
  for (const row of added.size > 0 ? present : []) {
    if (hasKeys(row.table) || row.key !== row.value || changes.some(({ line }) => line === row.line))
      continue;
    const shared = (await sourcesIn(row.cell('source'))).find(({ path }) => added.has(path));
    if (shared) warnings.push(t.facts.sameSource(row.value, shared.path));
  }
  return warnings;
}

function withTable(note: string): string {
  if (readFactTables(note).length > 0) return note;
  try {
    return appendText(note, `\n${NEW_TABLE}\n`, 'Facts', '');
  } catch {
    // The note has no Facts heading, or several.
    return withBlock(note, `## Facts\n\n${NEW_TABLE}`);
  }
}

interface FoldedRow extends RowChange {
  readonly sources: readonly FactSource[];
  readonly warnings: readonly string[];
}

/** An existing row, or only the table if the row is new. */
type RowPosition = { readonly table: FactTable; readonly row?: FactRow };

/** Computes the row for one fact, dated today and with the current hashes of its sources. */
async function foldRow(
  context: Context,
  sourcesIn: SourceReader,
  { handoff, fact, table, row }: RowPosition & { handoff: SignoffRecord; fact: Fact },
): Promise<FoldedRow> {
  const words = context.t.facts;
  const day = handoff.trail[0]?.at.slice(0, 10) ?? '';
  const [named, present] = [fact.source_path?.trim(), row?.cell('source') ?? ''];
  const source = named ? await sourceCell(context, sourcesIn, { named, day, present }) : present;
  const dated =
    row?.cell('verified') ?? dateLike(table.lines[0]?.cells[table.columns.verified ?? -1]?.text ?? '');
  const verification = readVerification(source === present ? dated : '', today(context));
  const sources = await sourcesIn(source, verification.hashes);

  const { to, isForeign } = row ? domainMoveOf(handoff, fact, row) : domainsOfNewRow(handoff, fact, table);
  const hasOwner = table.columns.owner === undefined || readCell(row?.cell('owner') ?? '') !== '';
  const cell = (column: FactColumn, text: string | undefined) => {
    const old = row?.cell(column) ?? '';
    return text && comparableValue(text) !== comparableValue(readCell(old))
      ? withAnnotationsOf(old, inertCell(text))
      : undefined;
  };
  return {
    table,
    line: row?.line,
    cells: {
      key: row ? undefined : cell('key', fact.key),
      value: hasKeys(table) ? cell('value', fact.value) : statementCell(row?.cell('value') ?? '', fact),
      domain: cell('domain', to?.join(', ')),
      owner: cell('owner', fact.owner || (hasOwner ? undefined : handoffOf(handoff.payload).tool)),
      source: source === present ? undefined : withAnnotationsOf(present, source),
      verified: verifiedCell(context, dated, hashesOf(sources, verification.hashes)),
      freshness: freshCell(table, row?.cell('freshness') ?? ''),
    },
    sources,
    warnings: [
      ...(row && isForeign ? [words.otherDomain(fact.key, row.domains, to)] : []),
      ...sources.flatMap((each) => {
        const lost = lostCheckOf(each, { day: today(context), hashes: [] });
        if (lost) return context.t.facts.reasons.missingOn(fact.key, each.path, lost.machine);
        if (each.state === 'missing') return words.foldsMissing(fact.key, each.path);
        // No warning for a source that the handoff names: its sender has read that source, and has often just edited
        // it.
        return !named && hasChanged(each, verification) ? words.foldsChanged(fact.key, each.path) : [];
      }),
    ],
  };
}

function domainsOfNewRow(handoff: SignoffRecord, fact: Fact, { columns }: FactTable) {
  const domains = domainsOf(handoff, fact);
  const isNeedless = columns.domain === undefined && domains.join() === DEFAULT_DOMAIN;
  return { to: isNeedless ? undefined : domains, isForeign: false };
}

export async function checkedFold(
  context: Context,
  handoff: SignoffRecord,
  path: string,
  current: string | null,
): Promise<FoldResult> {
  const folded = await foldFacts(context, handoff, current);
  checkForSecrets(path, current, folded.text);
  checkContent(context.control, path, current, folded.text);
  return folded;
}
