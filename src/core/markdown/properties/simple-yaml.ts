/*
 * The `yaml` package takes longer over a vault's properties than the rest of the index takes altogether. This fast
 * reader handles the flat subset that nearly every note uses. It never calls a block invalid: when unsure it gives
 * `undefined`, and the package decides.
 */

const UNUSUAL_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

/** The start of a string that needs no quotes: no indicator, and nothing that is a number or a literal. */
const NOT_TYPED =
  /(?!(?:[Nn]ull|NULL|[Tt]rue|TRUE|[Ff]alse|FALSE|0[ox]\w*|\d[\d.]*(?:[eE][-+]?\d+)?)(?::[ \n]|\n|$))/;
const NO_INDICATOR = /(?=[^-\n ?:,[\]{}#&*!|>'"%@`~+.]|[+.][^\d.iInN]|\.\.\.(?:\n|$))/;
const STRING_START = NOT_TYPED.source + NO_INDICATOR.source;
const STRING = `${STRING_START}[^:#\\n]*(?:(?::(?![ \\n])|\\b#)[^:#\\n]*)*[^:#\\n ]`;
const KEY = `${STRING_START}[^:#\\n]{0,200}[^:#\\n ]`;

/**
 * Matches a whole entry at once, because in a short-lived process each call costs more than the matching. An entry is a
 * key with a plain string, a key with the rest of its line and the lines below, or a line to skip.
 */
const ENTRY = new RegExp(
  `(${KEY}):(?: (${STRING})\\n(?! )|(?: +(?! )(.*))?\\n((?:[ -].*\\n)*))|(?:#.*)?\\n`,
  'y',
);
const PLAIN_STRING = new RegExp(`^${STRING}$`);
const NUMBER = /^[-+]?\d{1,15}(?:\.\d*)?$/;
const QUOTED = /^(?:"([^"\\]*)"|'([^']*)')$/;
const INLINE_ITEM = / *("[^"\\]*"|'[^']*'|[^ ,[\]{}"'#:][^,[\]{}#:]*) */y;
/** Typed without quotes, a wikilink is a list in a list, and a template's field is a map in a map's key. */
const WIKILINK = /^\[(\[[^[\]]*\])\]$/;
const TEMPLATE_FIELD = /^\{\{([a-z][\w.]{0,40})\}\}$/;
const LITERALS = new Map<string, Scalar>([
  ['', null],
  ['null', null],
  ['true', true],
  ['false', false],
]);

type Scalar = string | number | boolean | null;

export function readSimpleYaml(yaml: string): Record<string, unknown> | undefined {
  const source = yaml.includes('\r') ? yaml.replaceAll('\r\n', '\n') : yaml;
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  const properties: Record<string, unknown> = {};
  let count = 0;
  for (let at = 0; at < source.length;) {
    ENTRY.lastIndex = at;
    const entry = ENTRY.exec(source);
    if (!entry) return undefined;
    at = ENTRY.lastIndex;
    const key = entry[1];
    if (key === undefined) continue;
    const value = entry[2] ?? readValue(entry[3] ?? '', entry[4] ?? '');
    if (value === undefined) return undefined;
    properties[key] = value;
    count++;
  }
  // Fewer keys than entries means a duplicate, or `__proto__`.
  return Object.keys(properties).length === count ? properties : undefined;
}

function readValue(written: string, below: string): unknown {
  if (written === '' && below === '') return null;
  if (written === '>-' || written === '|-') return readTextBlock(below, written === '>-' ? ' ' : '\n');
  if (below !== '' && written !== '') return readWrappedString(written, below);
  if (below !== '') return readBlockList(below) ?? readNestedMap(below);
  if (written[0] === '[') return readInlineList(written) ?? readWikilink(written);
  return written[0] === '{' ? readTemplateField(written) : readScalar(written);
}

/** Reads a map that is nested one level deep. A deeper one is not evenly indented, and is left to the package. */
function readNestedMap(below: string): Record<string, unknown> | undefined {
  const lines = readTextBlock(below, '\n');
  return lines === undefined || lines.startsWith('#') ? undefined : readSimpleYaml(`${lines}\n`);
}

function readWrappedString(first: string, below: string): string | undefined {
  const rest = readTextBlock(below, '\n');
  const lines = rest === undefined ? undefined : [first, ...rest.split('\n')];
  return lines?.every((line) => PLAIN_STRING.test(line)) ? lines.join(' ') : undefined;
}

function readWikilink(written: string): Scalar[][] | undefined {
  const inner = WIKILINK.exec(written)?.[1];
  const items = inner === undefined ? undefined : readInlineList(inner);
  return items && [items];
}

function readTemplateField(written: string): Record<string, null> | undefined {
  const name = TEMPLATE_FIELD.exec(written)?.[1];
  return name !== undefined && PLAIN_STRING.test(name) ? { [`{ ${name} }`]: null } : undefined;
}

function readScalar(written: string): Scalar | undefined {
  if (PLAIN_STRING.test(written)) return written;
  if (NUMBER.test(written)) return Number(written);
  if (written.endsWith(' ')) return readScalar(withoutTrailingSpaces(written));
  const quoted = QUOTED.exec(written);
  return quoted ? (quoted[1] ?? quoted[2]) : LITERALS.get(written);
}

function readBlockList(lines: string): Scalar[] | undefined {
  const bullet = /^ *- /.exec(lines)?.[0];
  if (bullet === undefined) return undefined;
  const items: Scalar[] = [];
  for (const line of lines.slice(0, -1).split('\n')) {
    const item = line.startsWith(bullet) ? readScalar(line.slice(bullet.length)) : undefined;
    if (item === undefined) return undefined;
    items.push(item);
  }
  return items;
}

function readInlineList(list: string): Scalar[] | undefined {
  const items: Scalar[] = [];
  if (list === '[]') return items;
  for (let at = 1; ; at++) {
    INLINE_ITEM.lastIndex = at;
    const written = INLINE_ITEM.exec(list)?.[1];
    const item = written === undefined ? undefined : readScalar(written);
    if (item === undefined) return undefined;
    items.push(item);
    at = INLINE_ITEM.lastIndex;
    if (list[at] !== ',') return withoutTrailingSpaces(list.slice(at)) === ']' ? items : undefined;
  }
}

/** Reads a block of text, as other tools write long values. Only evenly indented lines are handled. */
function readTextBlock(below: string, separator: string): string | undefined {
  if (below === '') return '';
  const lines = below.slice(0, -1).split('\n');
  const indent = below.search(/[^ ]/);
  const isEven = indent > 0 && lines.every((line) => line.search(/[^ ]/) === indent);
  return isEven ? lines.map((line) => line.slice(indent)).join(separator) : undefined;
}

/** `trimEnd` would also take ideographic and no-break spaces, which YAML keeps. */
function withoutTrailingSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}
