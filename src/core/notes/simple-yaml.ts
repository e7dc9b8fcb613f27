/*
 * The `yaml` package takes longer over a vault's properties than all else in the index together.
 * This reads the flat subset that nearly every note uses. It never calls a block invalid: at the
 * first doubt it answers `undefined`, and the package decides.
 */

const UNUSUAL_CHARACTER = /[^\n\r -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]|\r(?!\n)/;
const STARTS_WITH_INDICATOR = /^(?:[?:,[\]{}#&*!|>'"%@`]|-(?: |$))/;
const ENTRY = /^([^-. ?:,[\]{}#&*!|>'"%@`][^:#]{0,200}):(?: +|$)/;
const LIST_ITEM = /^( *)-(?: +|$)/;
const BLANK_OR_COMMENT = /^(?: *$|#)/;
const QUOTED = /^(?:"([^"\\]*)"|'([^']*)') *$/;
const INLINE_ITEM = / *("[^"\\]*"|'[^']*'|[^ ,[\]{}"'#:][^,[\]{}#:]*) */y;
const NOT_A_STRING =
  /^(?:(~|[Nn]ull|NULL)|([Tt]rue|TRUE)|([Ff]alse|FALSE)|([-+]?(?:\d{1,15}(?:\.\d*)?|\.\d+))|[-+]?[\d.]+(?:[eE][-+]?\d+)?|0[ox].*|[-+]?\.[a-zA-Z]{3})$/;

type Scalar = string | number | boolean | null;

export function readSimpleYaml(source: string): Record<string, unknown> | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  const properties: Record<string, unknown> = {};
  let keyAwaitingItems: string | undefined;
  let items: Scalar[] = [];
  let itemIndent: string | undefined;

  for (const line of source.split(source.includes('\r') ? /\r?\n/ : '\n')) {
    const entry = ENTRY.exec(line);
    if (entry) {
      const key = entry[1] ?? '';
      if (!isSimpleKey(key) || Object.hasOwn(properties, key)) return undefined;
      const written = line.slice(entry[0].length);
      const value = written.startsWith('[') ? readInlineList(written) : readScalar(written);
      if (value === undefined) return undefined;
      properties[key] = value;
      keyAwaitingItems = written === '' ? key : undefined;
      itemIndent = undefined;
    } else if (!BLANK_OR_COMMENT.test(line)) {
      const item = LIST_ITEM.exec(line);
      if (!item || keyAwaitingItems === undefined) return undefined;
      if (itemIndent === undefined) {
        itemIndent = item[1];
        properties[keyAwaitingItems] = items = [];
      }
      const value = readScalar(line.slice(item[0].length));
      if (value === undefined || item[1] !== itemIndent) return undefined;
      items.push(value);
    }
  }
  return properties;
}

function isSimpleKey(key: string): boolean {
  return key !== '__proto__' && !key.endsWith(' ') && !NOT_A_STRING.test(key);
}

function readScalar(written: string): Scalar | undefined {
  if (written === '') return null;
  if (STARTS_WITH_INDICATOR.test(written)) {
    const quoted = QUOTED.exec(written);
    return quoted?.[1] ?? quoted?.[2];
  }
  const plain = withoutTrailingSpaces(written);
  if (plain.includes(': ') || plain.includes(' #') || plain.endsWith(':')) return undefined;
  const typed = NOT_A_STRING.exec(plain);
  if (!typed) return plain;
  if (typed[1]) return null;
  if (typed[2]) return true;
  if (typed[3]) return false;
  return typed[4] ? Number(plain) : undefined;
}

function readInlineList(written: string): Scalar[] | undefined {
  const list = withoutTrailingSpaces(written);
  const items: Scalar[] = [];
  if (list === '[]') return items;
  for (let at = 1; ; at++) {
    INLINE_ITEM.lastIndex = at;
    const item = INLINE_ITEM.exec(list)?.[1];
    const value = item === undefined ? undefined : readScalar(item);
    if (value === undefined) return undefined;
    items.push(value);
    at = INLINE_ITEM.lastIndex;
    if (list[at] !== ',') return list.slice(at) === ']' ? items : undefined;
  }
}

/** `trimEnd` would also take ideographic and no-break spaces, which YAML keeps. */
function withoutTrailingSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}
