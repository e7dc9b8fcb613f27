// A Discord id and the version 3.10 would not survive as numbers, so in a submission they become text.
import { visit as visitJson } from 'jsonc-parser';
import { visit as visitYaml } from 'yaml';
import { readJson, type JsonObject } from '../base/json';
import { splice, type Edit } from '../base/text/splice';
import { parseYaml } from '../markdown/properties/full-yaml';
import { findPropertiesBlock } from '../markdown/properties/properties-block';
import { readYaml } from '../markdown/properties/read-properties';

/** `json` must be a sound object. */
export function exactJson(json: string): JsonObject {
  const edits: Edit[] = [];
  visitJson(
    json,
    {
      onLiteralValue: (value, start, length) =>
        void edits.push(...quoting(json, value, start, start + length)),
    },
    { allowTrailingComma: true },
  );
  return readJson(splice(json, edits)).value as JsonObject;
}

/** The note's properties must be sound. */
export function exactProperties(note: string): JsonObject {
  const source = findPropertiesBlock(note)?.source ?? '';
  const { properties } = readYaml(source);
  // Most hold none, and then a hook need not load the `yaml` package.
  if (!holdsNumber(properties)) return properties;
  const edits: Edit[] = [];
  visitYaml(parseYaml(source), {
    Scalar(role, { value, range, type }) {
      if (role !== 'key' && type === 'PLAIN' && range)
        edits.push(...quoting(source, value, range[0], range[1]));
    },
  });
  return readYaml(splice(source, edits)).properties;
}

function quoting(source: string, value: unknown, start: number, end: number): Edit[] {
  const written = source.slice(start, end);
  return typeof value === 'number' && String(value) !== written ? [{ start, end, text: `"${written}"` }] : [];
}

function holdsNumber(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(holdsNumber);
  return typeof value === 'number';
}
