import { isMap, isScalar, parseDocument, visit, type Document } from 'yaml';
import { en } from '../../locales/en';
import { causeOf } from '../base/errors';
import type { Damage, Properties } from './note-index';
import { limitPassedBy, limitPassedByAliases } from './yaml-limits';

/** Keeps positions, and keeps the package from printing warnings about templates' `{{date}}`. */
export function parseYaml(source: string): Document.Parsed {
  return parseDocument(source, {
    logLevel: 'error',
    prettyErrors: false,
    keepSourceTokens: true,
    uniqueKeys: false,
  });
}

export function readFullYaml(source: string): { properties: Properties; damage?: Damage } {
  const damaged = (cause: string, offset = 0) => {
    // The opening fence is line 1, and an error at the very end belongs to the last line of YAML.
    const line = source.slice(0, Math.min(offset, source.length - 1)).split('\n').length + 1;
    const damage: Damage = { part: 'properties', cause: cause.split(/[\r\n]/, 1).join(''), line };
    return { properties: {}, damage };
  };
  const limit = limitPassedBy(source);
  if (limit) return damaged(limit);
  try {
    const parsed = parseYaml(source);
    const [error] = parsed.errors;
    if (error) return damaged(error.message, error.pos[0]);
    const duplicate = offsetOfDuplicateKey(parsed);
    if (duplicate !== undefined) return damaged(en.notes.duplicateKey, duplicate);
    const aliasLimit = source.includes('*') && limitPassedByAliases(parsed.contents);
    if (aliasLimit) return damaged(aliasLimit);
    const value: unknown = parsed.toJS();
    if (value === null) return { properties: {} };
    if (!isMap(parsed.contents)) return damaged(en.notes.notNamesAndValues, parsed.contents?.range[0]);
    // An alias can make a value contain itself, which no later reader would survive. This throws on one.
    if (source.includes('*')) JSON.stringify(value);
    return { properties: value as Properties };
  } catch (error) {
    return damaged(causeOf(error));
  }
}

/** The package's own check compares every key with every other, which takes seconds on a generated block. */
export function offsetOfDuplicateKey(parsed: Document.Parsed): number | undefined {
  let offset: number | undefined;
  visit(parsed, {
    Map(_role, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key) || Number.isNaN(key.value)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0] ?? 0;
        seen.add(key.value);
      }
    },
  });
  return offset;
}
