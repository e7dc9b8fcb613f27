import { isObject, type JsonObject } from '../../base/json';
import { mayBeRow, readTables } from '../../markdown/blocks/tables';
import { normalizeFields, withoutListMark, type FieldTable } from '../../records/submissions/fields';

const FACT_FIELDS: FieldTable = {
  key: ['text'],
  value: ['text', 'fact'],
  source_path: ['text', 'source'],
  owner: ['text'],
  domain: ['text'],
};

const NO_FACTS = /^(?:none|n\/a|无|không)[.。]?$/i;
const PAIR = /^`?([^`:=：]+)`? ?[:=：](?!\/\/) ?(.+)$/;
const BOLD_KEY = /^\*\*([^*:=：]+)(?:\*\*[:：]|[:：]\*\*)/;

/**
 * Facts come as a list of objects or lines, as one object, as a map of key to value, or under a heading as tables or
 * lines. Sub-headings, and prose around a table, become `factNotes`.
 */
export function readFacts(sent: unknown): JsonObject {
  const { facts, notes } = typeof sent === 'string' ? factsInText(sent) : { facts: factsIn(sent), notes: [] };
  const normalized = (fact: unknown) => (isObject(fact) ? normalizeFields(fact, FACT_FIELDS) : fact);
  return {
    facts: Array.isArray(facts) ? facts.map(normalized) : facts,
    ...(notes.length > 0 && { factNotes: notes }),
  };
}

function factsIn(sent: unknown): unknown {
  if (Array.isArray(sent)) {
    return sent.flatMap((item: unknown) => (typeof item === 'string' ? factsInLine(item) : [item]));
  }
  if (!isObject(sent)) return sent;
  return 'key' in sent ? [sent] : Object.entries(sent).map(([key, value]) => ({ key, value }));
}

function factsInText(text: string): { facts: unknown[]; notes: unknown[] } {
  const inTables = readTables(text).flatMap(({ header, rows }) =>
    rows.map((row) => Object.fromEntries(header.map((title, at) => [title, row[at]]))),
  );
  const hasTable = readTables(text).length > 0;
  const inLines = text
    .split(/\r?\n/)
    .filter((line) => !(hasTable && mayBeRow(line)))
    .flatMap((line) => (line.startsWith('#') ? [line] : factsInLine(line)));
  const isNote = (item: unknown) => typeof item === 'string' && (hasTable || item.startsWith('#'));
  return { facts: [...inTables, ...inLines.filter((item) => !isNote(item))], notes: inLines.filter(isNote) };
}

/** Reads a `key: value` line. Any other line is kept as it is, for the schema to report. */
function factsInLine(line: string): unknown[] {
  const text = withoutListMark(line).replace(BOLD_KEY, '$1:');
  if (text === '' || NO_FACTS.test(text)) return [];
  const [, key, value] = PAIR.exec(text) ?? [];
  return [key ? { key: key.trim(), value } : line];
}
