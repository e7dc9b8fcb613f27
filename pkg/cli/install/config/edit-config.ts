import { isDeepStrictEqual } from 'node:util';
import { isObject, membersOf, type JsonObject } from '../../../../src/core/base/json';
import { withoutBom } from '../../../../src/core/base/text/decode';
import { ConfigProblem, itemsOf, valueAt, type Format, type Key, type Member } from './format';
import { jsonFormat } from './json-format';
import { tomlFormat } from './toml-format';
import { yamlFormat } from './yaml-format';

/**
 * A parent map or list of an added entry, as it was before: `blank` is its text if it was empty, or null if it was
 * absent.
 */
export interface Scaffold {
  readonly keys: readonly Key[];
  readonly blank: string | null;
}

/** A config's text and data. An edit gives a new one, whose data is checked to differ by just that edit. */
export class Config {
  readonly data: JsonObject;
  private readonly format: Format;
  private readonly body: string;
  readonly text: string;

  constructor(
    private readonly file: string,
    text: string | null,
  ) {
    this.format = file.endsWith('.toml') ? tomlFormat : file.endsWith('.yaml') ? yamlFormat : jsonFormat;
    this.text = text ?? this.format.newFile;
    this.body = withoutBom(this.text);
    const data = plain(this.format.parse(this.body) ?? {});
    if (!isObject(data)) throw new ConfigProblem('it does not hold a map of settings');
    this.data = data;
  }

  add(keys: readonly string[], member: Member): { config: Config; scaffolds: Scaffold[] } {
    const missing = keys.findIndex((_, at) => (valueAt(this.data, keys.slice(0, at + 1)) ?? null) === null);
    const isNull = missing >= 0 && valueAt(this.data, keys.slice(0, missing + 1)) === null;
    const depth = missing < 0 ? keys.length : missing + Number(isNull);
    const existing = keys.slice(0, depth);
    const added = keys
      .slice(depth)
      .reduceRight<Member>((inner, name) => ({ name, value: withMember(undefined, inner) }), member);
    const parent = valueAt(this.data, existing);
    if (parent !== null && !(added.name === undefined ? Array.isArray(parent) : isObject(parent))) {
      throw new ConfigProblem(`${existing.join('.')} in it is not a ${added.name ? 'map' : 'list'}`);
    }
    const config = this.edited(this.format.add(this.body, existing, added));
    const expected = replaced(this.data, existing, withMember(parent, added));
    if (!isDeepStrictEqual(config.data, plain(expected))) throw ConfigProblem.layout();

    const blank = this.format.blankAt(this.body, existing);
    const made = keys.slice(depth).map((_, at) => ({ keys: keys.slice(0, depth + at + 1), blank: null }));
    return { config, scaffolds: blank === undefined ? made : [{ keys: existing, blank }, ...made] };
  }

  /** A parent that this leaves empty is put back as its scaffold describes it. */
  remove(keys: readonly Key[], scaffolds: readonly Scaffold[]): Config {
    const above = keys.slice(0, -1);
    const blank = scaffolds.find((scaffold) => isDeepStrictEqual(scaffold.keys, above))?.blank;
    const config = this.edited(this.format.remove(this.body, keys, blank ?? undefined));
    const expected = replaced(this.data, keys, undefined);
    if (!isDeepStrictEqual(pruned(config.data, above), pruned(expected, above))) throw ConfigProblem.layout();
    const isSpare = blank === null && this.format.blankAt(config.body, above) !== undefined;
    return isSpare ? config.remove(above, scaffolds) : config;
  }

  private edited(body: string): Config {
    try {
      return new Config(this.file, this.text.slice(0, this.text.length - this.body.length) + body);
    } catch {
      throw ConfigProblem.layout();
    }
  }
}

/** Makes data comparable: the parsers differ in their prototypes, dates and large numbers. */
function plain(data: unknown): unknown {
  try {
    return JSON.parse(
      JSON.stringify(data, (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value)),
    );
  } catch {
    throw new ConfigProblem('a value in it contains itself');
  }
}

function withMember(parent: unknown, { name, value }: Member): unknown {
  return name === undefined ? [...itemsOf(parent), value] : { ...membersOf(parent), [name]: value };
}

/** A copy with `value` at `keys`, or with nothing there. */
function replaced(data: unknown, [key, ...below]: readonly Key[], value: unknown): unknown {
  if (key === undefined) return value;
  const inner = replaced(valueAt(data, [key]), below, value);
  if (Array.isArray(data)) {
    return itemsOf(data).flatMap((item, at) => (at !== key ? [item] : inner === undefined ? [] : [inner]));
  }
  const { [key]: _replaced, ...others } = membersOf(data);
  return inner === undefined ? others : { ...others, [key]: inner };
}

/** Without the maps and lists along `keys` that hold nothing, which may be spelled as null or not at all. */
function pruned(data: unknown, keys: readonly Key[]): unknown {
  if (keys.length === 0 || Object.keys(valueAt(data, keys) ?? {}).length > 0) return data;
  return pruned(replaced(data, keys, undefined), keys.slice(0, -1));
}
