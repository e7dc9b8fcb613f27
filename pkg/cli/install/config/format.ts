import type { JsonObject } from '../../../../src/core/base/json';

export type Key = string | number;

/** A new member of a map, or without a name, a new last item of a list. */
export interface Member {
  readonly name?: string;
  readonly value: unknown;
}

/** Edits a config's text in place. `Config` parses every result again, and refuses one that changed anything else. */
export interface Format {
  /** What a file that does not exist yet starts from. */
  readonly newFile: string;
  /** Throws `ConfigProblem`. */
  parse(text: string): unknown;
  /** How the map or list at `keys` is spelled, if it is empty. */
  blankAt(text: string, keys: readonly Key[]): string | undefined;
  add(text: string, keys: readonly Key[], member: Member): string;
  /** If this empties its map or list, that is spelled as `blank`. */
  remove(text: string, keys: readonly Key[], blank?: string): string;
}

/** Used in place of a parser's own error, which would quote the file and so perhaps an API key. */
export class ConfigProblem extends Error {
  static syntax(language: string, line: number | undefined): ConfigProblem {
    return new ConfigProblem(`it is not valid ${language}${line ? ` (line ${line})` : ''}`);
  }

  static layout(): ConfigProblem {
    return new ConfigProblem('its layout allows no edit that is sure to keep the rest');
  }
}

export function valueAt(data: unknown, keys: readonly Key[]): unknown {
  return keys.reduce<unknown>(
    (parent, key) =>
      typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
        ? (parent as JsonObject)[key]
        : undefined,
    data,
  );
}

export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
