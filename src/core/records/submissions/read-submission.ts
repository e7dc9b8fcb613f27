import { visit as visitJson } from 'jsonc-parser';
import { visit as visitYaml } from 'yaml';
import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { isObject, readJson, type JsonObject } from '../../base/json';
import { withoutBom } from '../../base/text/decode';
import { linesOf, withoutBareReturns } from '../../base/text/lines';
import { toComposed } from '../../base/text/normalize';
import { splice, type Edit } from '../../base/text/splice';
import { listHeadings } from '../../markdown/blocks/headings';
import { parseYaml } from '../../markdown/properties/full-yaml';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { readProperties, readYaml } from '../../markdown/properties/read-properties';
import type { FieldReader } from './fields';
import { readNoteFields } from './note-fields';

/** A record is read whole on every refresh, so bulky output belongs in a separate note that the record links to. */
const MAX_SUBMISSION_LENGTH = 200_000;

const STARTS_LIKE_JSON = /^\s*(?:\{|\[\s*[{"\]]|\/[/*])/;
/** What UTF-16 without a BOM, or GBK, looks like when it is read as UTF-8. */
const GARBLED = /\0|\ufffd.{0,3}\ufffd/;

/**
 * The fields of a job, plan, report or handoff as an agent wrote it: JSON, JSON in a code fence,
 * or a note with properties and headings. Errors do not name the file.
 */
export function readSubmission(source: string, fileName: string, reader: FieldReader): JsonObject {
  const text = withoutBareReturns(withoutBom(source));
  if (text.length > MAX_SUBMISSION_LENGTH) throw invalid((t) => t.records.tooLarge(MAX_SUBMISSION_LENGTH));
  if (text.trim() === '') throw invalid((t) => t.records.emptyFile);
  if (GARBLED.test(text)) throw invalid((t) => t.records.notText);
  if (STARTS_LIKE_JSON.test(text) || (/\.json$/i.test(fileName) && !text.includes('```'))) {
    return reader.normalize(readObject(text, 0));
  }

  const { bodyStart, damage } = readProperties(text);
  if (damage) throw invalid((t) => t.input.badProperties(damage.line ?? 1, damage.cause));
  const properties = exactProperties(text);
  // Text that was copied from a chat may have no-break spaces in its headings and after its list marks.
  const body = text
    .slice(bodyStart)
    .replace(/^(?:#.*|[-*+]\u00a0|\d+\.\u00a0)/gm, (start) => start.replaceAll('\u00a0', ' '));
  const read = (isSubmission: boolean) => {
    const fields = reader.normalize(layered(readNoteFields(body, reader, isSubmission), properties, reader));
    // Normalized again, so that what came from the title is redacted too.
    return reader.completeNote
      ? reader.normalize(reader.completeNote(fields, titleIn(body, properties)))
      : fields;
  };
  const plain = read(false);
  const written = reader.recognizes(plain) ? read(true) : plain;
  const fence = findJsonFence(text);
  if (!fence) return written;
  // If the headings already form a submission and the JSON does not, the JSON is only an example, such as a config.
  const { value } = readJson(fence.json);
  const isSubmission = isObject(value) && reader.recognizes(reader.normalize(value));
  if (!isSubmission && reader.recognizes(written)) return written;

  const prose = text.slice(bodyStart, fence.start) + text.slice(fence.end);
  const beside = Object.entries(readNoteFields(prose, reader, isSubmission));
  const known = Object.fromEntries(
    beside.filter(([name]) => reader.fieldNamed(name) ?? reader.fieldTitled?.(name)),
  );
  const inNote = layered(known, properties, reader);
  return reader.normalize(layered(inNote, readObject(fence.json, fence.line), reader));
}

/**
 * Merges two sets of fields. On a clash `upper` wins and the other value is kept as `<field>InNote`. A flag keeps both.
 */
function layered(lower: JsonObject, upper: JsonObject, reader: FieldReader): JsonObject {
  const given = Object.entries(upper).filter(([, value]) => value !== null);
  const rivals = new Map(given.map((entry) => [reader.fieldNamed(entry[0])?.field, entry]));
  const fields = new Map(given);
  for (const [name, value] of Object.entries(lower)) {
    const known = reader.fieldNamed(name);
    const rival = known && rivals.get(known.field);
    if (!rival) fields.set(name, fields.get(name) ?? value);
    else if (known.shape === 'flag') fields.set(rival[0], [fields.get(rival[0]), value].flat());
    else if (value !== rival[1]) fields.set(`${known.field}InNote`, value);
  }
  return Object.fromEntries(fields);
}

function titleIn(note: string, { title }: JsonObject): string {
  const [first] = listHeadings(note);
  return toComposed(first?.level === 1 ? first.title : typeof title === 'string' ? title : '');
}

function invalid(cause: Phrase): SignoffError {
  return new SignoffError('invalid-input', cause);
}

function readObject(json: string, linesBefore: number): JsonObject {
  const { value, problem } = readJson(json);
  if (problem) throw invalid((t) => t.input.at(linesBefore + problem.line, problem.column, problem.cause(t)));
  if (!isObject(value)) throw invalid((t) => t.input.wrongType('', 'object'));
  return exactJson(json);
}

function findJsonFence(text: string): { json: string; line: number; start: number; end: number } | undefined {
  const lines = linesOf(text);
  const open = lines.findIndex(
    (line, index) =>
      line.fence === 'open' &&
      /^\s*[`~]+\s*(?:json[c5]?\s*)?$/i.test(line.text) &&
      lines[index + 1]?.text.trimStart().startsWith('{'),
  );
  const opening = lines[open];
  if (!opening) return undefined;
  const closing = lines.slice(open).find((line) => line.fence === 'close');
  const json = text.slice(opening.end, closing?.start);
  return { json, line: open + 1, start: opening.start, end: closing?.end ?? text.length };
}

/**
 * Parses a valid JSON object. Numbers that parsing would alter, such as a Discord id or the version 3.10, become text.
 */
function exactJson(json: string): JsonObject {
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

/** Like `exactJson`, for a note's properties, which must be valid YAML. */
function exactProperties(note: string): JsonObject {
  const source = findPropertiesBlock(note)?.source ?? '';
  const { properties } = readYaml(source);
  // Most properties hold no number, and can skip the slower full YAML parser.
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
