import type { ListedFinding, showHealth } from '../../../src/core/app/health/show-health';
import { RULE_NAMES, type RuleName } from '../../../src/core/health/finding';
import { pathsIn, rowsOf, type Row } from '../../../src/core/health/rows';
import { counted } from '../program/output';

type Health = Awaited<ReturnType<typeof showHealth.run>>;

interface Choice {
  readonly isShown: (finding: ListedFinding) => boolean;
  /** Whether to list every row, and every finding in it. */
  readonly isFull: boolean;
}

/** Enough to see what a rule finds. */
const ROWS_SHOWN = 10;

export function healthLines(
  { notes, findings, dismissed, sets }: Health,
  { isShown, isFull }: Choice,
): string[] {
  const shown = findings.filter(isShown);
  const section = (title: string, each: readonly ListedFinding[], more: string) => {
    const rows = rowsOf(each);
    const listed = isFull ? rows : rows.slice(0, ROWS_SHOWN);
    const rest =
      rows.length > listed.length
        ? [`  and ${rows.length - listed.length} more: signoff health ${more}`]
        : [];
    return rows.length === 0
      ? []
      : [`${title} (${each.length})`, ...listed.flatMap((row) => rowLines(row, isFull)), ...rest, ''];
  };
  const fresh = shown.filter((finding) => finding.new);
  const ofSet = (id: string | undefined) => fresh.filter(({ set }) => set === id);
  const ofRule = (name: RuleName) => shown.filter((finding) => finding.rule === name && !finding.new);
  const left = [
    ...(shown.length < findings.length
      ? [`${findings.length - shown.length} more minor, which --all shows`]
      : []),
    ...(dismissed > 0 ? [`${dismissed} more snoozed or ignored`] : []),
  ];
  return [
    ...sets.flatMap(({ id, by, guessed }) =>
      section(
        `New, from change set ${id} ${by ? `${guessed ? 'probably ' : ''}by ${by}` : 'outside Obsidian'}`,
        ofSet(id),
        '--all',
      ),
    ),
    ...section('New since you last looked', ofSet(undefined), '--all'),
    ...RULE_NAMES.flatMap((name) => section(name, ofRule(name), `--rule ${name}`)),
    `${[`${counted(shown.length, 'finding')} in ${counted(notes, 'note')}`, ...left].join('; ')}.`,
  ];
}

function rowLines(row: Row<ListedFinding>, isFull: boolean): string[] {
  const [{ severity, minor, path, message, cause }] = row;
  const label = `  ${severity.padEnd(7)}  ${minor ? '(minor) ' : ''}`;
  if (row.length === 1) return [`${label}${path}: ${message}`];
  const others = pathsIn(row).length - 1;
  const where = others > 0 ? `${path} and ${counted(others, 'other file')}` : path;
  const head = `${label}${cause} ${counted(row.length, 'finding')}`;
  return isFull
    ? [`${head}:`, ...row.map((each) => `             ${each.path}: ${each.message}`)]
    : [`${head}, in ${where}`];
}
