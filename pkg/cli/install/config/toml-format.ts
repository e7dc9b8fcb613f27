import { parse, stringify, TomlError } from 'smol-toml';
import { linesOf } from '../../../../src/core/base/text/lines';
import type { Span } from '../../../../src/core/base/text/splice';
import { ConfigProblem, valueAt, type Format, type Key } from './format';
import { appendBlock, cutBlock } from './line-blocks';

/** Adds and removes whole tables. Their parents are implied by their headers, so none is ever left blank. */
export const tomlFormat: Format = {
  newFile: '',

  parse(text) {
    try {
      return parse(text, { integersAsBigInt: 'asNeeded' });
    } catch (error) {
      throw ConfigProblem.syntax('TOML', error instanceof TomlError ? error.line : undefined);
    }
  },

  blankAt: () => undefined,

  add(text, keys, { name = '', value }) {
    const table = [...keys, name].reduceRight((inner, key) => ({ [key]: inner }), value);
    return appendBlock(text, stringify(table).trim().split('\n'));
  },

  remove(text, keys) {
    return tablesAt(text, keys).reduceRight((rest, { start, end }) => cutBlock(rest, start, end), text);
  },
};

/** The table and its sub-tables, each up to its last value: a comment below that is about what follows. */
function tablesAt(text: string, keys: readonly Key[]): Span[] {
  const tables: { start: number; end: number }[] = [];
  let current: (typeof tables)[number] | undefined;
  for (const { start, end, data } of statementsOf(text)) {
    if (text.slice(start, end).trimStart().startsWith('[')) {
      current = valueAt(data, keys) === undefined ? undefined : { start, end };
      if (current) tables.push(current);
    } else if (current && Object.keys(data).length > 0) current.end = end;
  }
  return tables;
}

/** The parser gives no positions. A statement ends at the first line with which it parses by itself. */
function* statementsOf(text: string): Generator<Span & { data: object }> {
  let start = 0;
  for (const { end } of linesOf(text)) {
    let data: object;
    try {
      data = parse(text.slice(start, end), { integersAsBigInt: 'asNeeded' });
    } catch {
      continue;
    }
    yield { start, end, data };
    start = end;
  }
}
