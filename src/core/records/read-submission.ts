import type { Phrase } from '../../locales/catalogue';
import { SignoffError } from '../errors';
import { linesOf } from '../notes/lines';
import { readProperties } from '../notes/properties';
import { withoutBom } from '../text/decode';
import { isObject, readJson, type JsonObject } from '../text/json';
import type { FieldReader } from './fields';

/** A record is read whole on every refresh, so bulky output belongs in a note that it points to. */
export const MAX_SUBMISSION_LENGTH = 200_000;

const STARTS_LIKE_JSON = /^\s*(?:\{|\[\s*[{"\]]|\/[/*])/;
/** What UTF-16 without a BOM, or GBK, looks like when it is read as UTF-8. */
const GARBLED = /\0|\ufffd.{0,3}\ufffd/;
const HEADING = /^#{1,6}[ \t]+(\S.*)$/;
/** `**Tool:** codex`, or `- Tool: codex`. */
const LABELLED = /^(?:[-*] )?\*{0,2}([\p{L} _-]{2,30})(?:[:：]\*{0,2}|\*\*[:：]) *(\S.*)$/u;

/**
 * The fields of a job, plan, report or handoff as an agent wrote it: JSON, JSON in a code fence,
 * or a note with properties and headings. Errors do not name the file.
 */
export function readSubmission(source: string, fileName: string, reader: FieldReader): JsonObject {
  const text = withoutBom(source);
  if (text.length > MAX_SUBMISSION_LENGTH) throw invalid((t) => t.records.tooLarge(MAX_SUBMISSION_LENGTH));
  if (text.trim() === '') throw invalid((t) => t.records.emptyFile);
  if (GARBLED.test(text)) throw invalid((t) => t.records.notText);
  if (STARTS_LIKE_JSON.test(text) || (/\.json$/i.test(fileName) && !text.includes('```'))) {
    return reader.normalize(readObject(text, 0));
  }

  const { properties, bodyStart, damage } = readProperties(text);
  if (damage) throw invalid((t) => t.input.badProperties(damage.line ?? 1, damage.cause));
  const written = reader.normalize({ ...readSections(text.slice(bodyStart)), ...properties });
  const fence = findJsonFence(text);
  if (!fence) return written;
  // Beside complete headings, JSON that is no submission itself is an illustration, such as a changed config.
  const { value } = readJson(fence.json);
  const isSubmission = isObject(value) && reader.recognizes(reader.normalize(value));
  if (!isSubmission && reader.recognizes(written)) return written;
  return reader.normalize({ ...properties, ...readObject(fence.json, fence.line) });
}

function invalid(cause: Phrase): SignoffError {
  return new SignoffError('invalid-input', cause);
}

function readObject(json: string, linesBefore: number): JsonObject {
  const { value, problem } = readJson(json);
  if (problem) throw invalid((t) => t.input.at(linesBefore + problem.line, problem.column, problem.cause(t)));
  if (!isObject(value)) throw invalid((t) => t.input.wrongType('', 'object'));
  return value;
}

function findJsonFence(text: string): { json: string; line: number } | undefined {
  const lines = linesOf(text);
  const open = lines.findIndex(
    (line, index) =>
      line.fence === 'open' &&
      /^\s*[`~]+\s*(?:json[c5]?)?\s*$/i.test(line.text) &&
      lines[index + 1]?.text.trimStart().startsWith('{'),
  );
  const start = lines[open]?.end;
  if (start === undefined) return undefined;
  const end = lines.slice(open).find((line) => line.fence === 'close')?.start;
  return { json: text.slice(start, end), line: open + 1 };
}

function readSections(body: string): JsonObject {
  const sections = new Map<string, string[]>();
  const labelled = new Map<string, string>();
  let current: string[] | undefined;
  for (const { text, fence } of linesOf(body)) {
    const heading = fence === null ? HEADING.exec(text)?.[1]?.trim() : undefined;
    const [, label, value] = (fence === null && sections.size <= 1 && LABELLED.exec(text)) || [];
    if (label && value) labelled.set(label.trim(), value.trim());
    if (heading) sections.set(heading, (current = sections.get(heading) ?? []));
    else current?.push(text);
  }
  const filled = [...sections].map(([heading, lines]) => [heading, lines.join('\n').trim()] as const);
  return Object.fromEntries([...labelled, ...filled.filter(([, content]) => content !== '')]);
}
