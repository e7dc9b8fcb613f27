import { tally } from '../../base/tally';
import { comparableName, comparableValue } from '../../base/text/normalize';
import { inertCell, readCell, withAnnotationsOf } from '../../markdown/blocks/table-cells';

/*
 * A table without a key column states each fact in one cell. A fold writes that as `key: value`, so that the next fold
 * finds the row again. A sentence of the person's own is its own key.
 */

/** A colon in a time, an address or a link labels nothing. */
const LABELLED = /^([^:：=[\]<]{1,60}?)(?:\*\*)?(?:: |：| = |:(?=\*\* ))(?:\*\* ?)?(\S.*)$/;

const SENTENCE = /\s|[\u4e00-\u9fff]{4}/;

interface Pair {
  readonly key: string;
  readonly value: string;
}

function labelledIn(statement: string): Pair | undefined {
  const [, label, value] = LABELLED.exec(statement) ?? [];
  const key = label?.replace(/[`*]/g, '').trim();
  return key && value ? { key, value } : undefined;
}

/** Makes the reader for a table's statements. A label that several share, such as "Note", is no key. */
export function statementReader(statements: readonly string[]): (statement: string) => Pair {
  const counts = tally(statements.map((each) => comparableName(labelledIn(each)?.key ?? '')));
  return (statement) => {
    const labelled = labelledIn(statement);
    return labelled && counts[comparableName(labelled.key)] === 1
      ? labelled
      : { key: statement, value: statement };
  };
}

/** Whether a sentence says this fact already, or is named by the fact's key. */
export function isStatementOf(statement: string, { key, value }: Pair): boolean {
  const said = comparableName(statement);
  // A bare value, such as "8443" or "on", may be that of any fact.
  const isWhole = said === comparableName(value) && SENTENCE.test(said);
  return isWhole || [key, `${key} ${value}`].some((text) => comparableName(text) === said);
}

/** Whether a sentence is the key and one more word that holds a digit, such as "Proxy port 443". */
export function endsInValueOf(statement: string, key: string): boolean {
  const [, start] = /^(.+) \S*\d\S*$/.exec(comparableName(statement)) ?? [];
  return start === comparableName(key);
}

/** The cell that states a fact, in place of the cell `old`. It keeps the row's own label. */
export function statementCell(old: string, { key, value }: Pair): string {
  const said = readCell(old);
  const isSame = (a: string, b: string) => comparableName(a) === comparableName(b);
  const says = (text: string, fact: string) => comparableValue(text) === comparableValue(fact);
  const labelled = labelledIn(said);
  if ([value, `${key} ${value}`].some((text) => says(text, said))) return old;
  const cell = (label: string) => withAnnotationsOf(old, label + inertCell(value));
  if (labelled && isSame(labelled.key, key)) {
    if (says(labelled.value, value)) return old;
    const [whole = '', , rest = ''] = LABELLED.exec(old) ?? [];
    const label = whole.slice(0, -rest.length);
    // Bold or code that begins in the label may end in the value.
    if (label && (label.match(/\*\*|`/g) ?? []).length % 2 === 0) return cell(label);
  }
  const isSentence = isSame(said, key) && SENTENCE.test(value);
  if (isSentence || isSame(key, value) || endsInValueOf(value, key)) return cell('');
  const joint = endsInValueOf(said, key) && endsInValueOf(`${key} ${value}`, key) ? ' ' : ': ';
  return cell(inertCell(key) + joint);
}
