import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { readProperties } from '../../../src/core/markdown/properties/read-properties';
import { readSimpleYaml } from '../../../src/core/markdown/properties/simple-yaml';
import { rounds } from '../../support/rounds';

describe('readProperties', () => {
  it.each([
    ['LF', '---\na: 1\n---\n', 'body'],
    ['CRLF', '---\r\na: 1\r\n---\r\n', 'body'],
    ['a BOM', '\ufeff---\na: 1\n---\n', 'body'],
    ['a closing fence at the end of the file', '---\na: 1\n---', ''],
    ['spaces after the fences', '--- \na: 1\n---  \n', '---\n'],
  ])('accepts %s', (_name, block, body) => {
    expect(readProperties(block + body)).toEqual({ properties: { a: 1 }, bodyStart: block.length });
  });

  it.each([
    ['body', 0],
    ['\ufeffbody', 1],
    ['---\na: 1\n', 0],
    ['\n---\na: 1\n---\n', 0],
    ['---\n---\n', 8],
    ['---\n  # only a comment\n---\n', 27],
  ])('finds no properties and no damage in %j', (text, bodyStart) => {
    expect(readProperties(text)).toEqual({ properties: {}, bodyStart });
  });

  it('keeps dates and "yes" as text, and reads nested values', () => {
    const { properties } = readProperties('---\nday: 2026-03-16\nok: yes\n项目:\n  tên: [1]\n---\n');
    expect(properties).toEqual({ day: '2026-03-16', ok: 'yes', 项目: { tên: [1] } });
  });

  it.each([
    ['a colon in a plain value', 'a: 1\ntitle: Q3: Planning', 3],
    ['a duplicate key', 'a: 1\nb: 2\na: 3', 4],
    ['a nested duplicate key', 'a:\n  b: 1\n  "b": 2', 4],
    ['an unclosed quote', 'a: "b', 2],
    ['an alias of nothing', 'a: *b', 2],
    ['a value that contains itself', 'a: &a [*a]', 2],
    ['prose', 'title:no space', 2],
    ['nesting deeper than the stack', `a: ${'['.repeat(20_000)}`, 2],
  ])('reports %s in one line, with its line in the file', (_name, yaml, line) => {
    const text = `---\n${yaml}\n---\n`;
    expect(readProperties(text)).toEqual({
      properties: {},
      bodyStart: text.length,
      damage: { part: 'properties', cause: expect.stringMatching(/^.+$/), line },
    });
  });

  it('reads a template without printing a warning', () => {
    const warn = vi.spyOn(process, 'emitWarning');
    expect(readProperties('---\ncreated: {{date}}\n---\n').damage).toBeUndefined();
    expect(warn).not.toHaveBeenCalled();
    warn.mockRestore();
  });
});

describe('the fast path', () => {
  const ordinary = fc.constantFrom(
    ...['a', 'b c', '笔记', 'Việt', '🌱', '2026-03-16', '10:30', 'https://a.b/c#d', '"[[a]]"', "'b'", '[]'],
    ...['0', '7', '007', '-0', '+1', '1.50', '.5', '1.', 'true', 'False', 'NULL', '~', 'yes', '[a, 1, "b"]'],
  );
  const odd = fc.constantFrom(
    ...' -?:,[]{}#&*!|>\'"%@`\\.=\t\r\0\u0085\u00a0\u2028\u3000\ufeff',
    ...['1e3', '0x1F', '0o7', '.inf', '.NaN', '12345678901234567890', '__proto__', 'toString', '<<'],
    ...['...', '---', ': ', ' #', '- ', ', '],
  );
  const piece = fc.oneof({ arbitrary: ordinary, weight: 3 }, odd);
  const pieces = fc.array(piece, { maxLength: 3 }).map((parts) => parts.join(''));
  const inlineList = fc.array(pieces, { maxLength: 3 }).map((items) => `[${items.join(', ')}]`);
  const unquoted = pieces.chain((text) => fc.constantFrom(`[[${text}]]`, `{{${text}}}`));
  const value = fc.oneof(ordinary, pieces, inlineList, unquoted);
  const key = fc.oneof({ arbitrary: fc.constantFrom(...'abcdefg'), weight: 4 }, pieces);
  const indent = fc.constantFrom('', ' ', '  ', '  ', '  ', '  ');
  const item = fc.tuple(indent, value).map(([spaces, text]) => `\n${spaces}- ${text}`);
  const textLine = fc.tuple(indent, value).map((parts) => `\n${parts.join('')}`);
  const textBlock = fc
    .tuple(key, fc.constantFrom('>-', '|-', '|'), fc.array(textLine, { maxLength: 3 }))
    .map(([name, header, lines]) => `${name}: ${header}${lines.join('')}`);
  const member = fc.tuple(indent, key, value).map(([spaces, name, text]) => `\n${spaces}${name}: ${text}`);
  const continued = fc
    .tuple(key, fc.oneof(fc.constant(''), value), fc.array(fc.oneof(textLine, member), { maxLength: 2 }))
    .map(([name, first, lines]) => `${name}: ${first}${lines.join('')}`);
  const line = fc.oneof(
    continued,
    textBlock,
    { arbitrary: fc.tuple(key, value).map((pair) => pair.join(': ')), weight: 3 },
    fc.tuple(key, fc.array(item, { maxLength: 3 })).map(([name, items]) => `${name}:${items.join('')}`),
    fc.oneof(fc.constantFrom('', '  ', '# note', '  # note', '  - a'), pieces),
  );
  const source = fc
    .tuple(fc.array(line, { minLength: 1, maxLength: 4 }), fc.constantFrom('\n', '\r\n'))
    .map(([lines, lineEnd]) => `${lines.join('\n')}\n`.replaceAll('\n', lineEnd));

  it.each([
    'up: [[本库 Guide]]',
    'author: {{book.author}}',
    'title: ...',
    'cast: Ann, Bo,\n  Cy, Di',
    'range:\n  from: "2026-04-23"\n  days: 2\nafter: 1',
  ])('reads %j as the yaml package does', (yaml) => {
    expect(readSimpleYaml(`${yaml}\n`)).toEqual(parse(yaml, { logLevel: 'error' }));
  });

  it(
    'answers only what the yaml package answers, and never for a block that it rejects',
    { tags: 'sampled' },
    () => {
      let answered = 0;
      const agrees = fc.property(source, (yaml) => {
        const properties = readSimpleYaml(yaml);
        if (!properties) return;
        answered++;
        expect(properties).toEqual(parse(yaml, { logLevel: 'error' }) ?? {});
      });
      fc.assert(agrees, { numRuns: rounds(30_000) });
      expect(answered).toBeGreaterThan(rounds(3_000));
    },
  );

  it(
    'and the fallback together give the same properties as the package, or reject with it',
    { tags: 'sampled' },
    () => {
      const agrees = fc.property(source, (yaml) => {
        fc.pre(!/^---/m.test(yaml));
        const { properties, damage } = readProperties(`---\n${yaml}---\n`);
        expect(damage ? undefined : properties).toEqual(mapFromPackage(yaml));
      });
      fc.assert(agrees, { numRuns: rounds(5_000) });
    },
  );
});

function mapFromPackage(yaml) {
  try {
    const value = parse(yaml, { logLevel: 'error' }) ?? {};
    return value.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}
