import { SignoffError } from '../errors';
import { linesOf } from '../notes/lines';
import { readProperties } from '../notes/properties';
import { withoutBom } from '../text/decode';
import { isObject, readJson, type JsonObject } from '../text/json';
import type { FieldReader } from './fields';

/** A record is read whole on every refresh, so bulky output belongs in a note that it points to. */
export const MAX_SUBMISSION_LENGTH = 200_000;

const HEADING = /^#{1,6}[ \t]+(\S.*)$/;
/** `**Tool:** codex`, or `- Tool: codex`. */
const LABELLED = /^(?:[-*] )?\*{0,2}([\p{L} _-]{2,30})(?:[:：]\*{0,2}|\*\*[:：]) *(\S.*)$/u;

/**
 * The fields of a job, plan, report or handoff as an agent wrote it: JSON, JSON in a code fence,
 * or a note with properties and headings. `name` stands for the file in errors.
 */
export function readSubmission(source: string, name: string, reader: FieldReader): JsonObject {
  const text = withoutBom(source);
  const fail = (cause: SignoffError['phrase']): never => {
    throw new SignoffError('invalid-input', (t) => t.input.inFile(name, cause(t)));
  };
  if (text.length > MAX_SUBMISSION_LENGTH) fail((t) => t.records.tooLarge(MAX_SUBMISSION_LENGTH));
  if (text.trim() === '') fail((t) => t.records.emptyFile);
  if (/\0|\ufffd.{0,3}\ufffd/.test(text)) fail((t) => t.records.notText);
  if (/^\s*(?:\{|\[\s*[{"\]]|\/[/*])/.test(text) || (/\.json$/i.test(name) && !text.includes('```'))) {
    return reader.normalize(readObject(text, name, 0));
  }

  const { properties, bodyStart, damage } = readProperties(text);
  if (damage) {
    throw new SignoffError('invalid-input', (t) =>
      t.control.badProperties(name, damage.line ?? 1, damage.cause),
    );
  }
  const written = reader.normalize({ ...readSections(text.slice(bodyStart)), ...properties });
  const fence = findJsonFence(text);
  if (!fence) return written;
  // Beside complete headings, JSON that is no submission itself is an illustration, such as a changed config.
  const { value } = readJson(fence.json);
  const isSubmission = isObject(value) && reader.recognizes(reader.normalize(value));
  if (!isSubmission && reader.recognizes(written)) return written;
  return reader.normalize({ ...properties, ...readObject(fence.json, name, fence.line) });
}

function readObject(json: string, name: string, linesBefore: number): JsonObject {
  const { value, problem } = readJson(json);
  if (problem) {
    const { line, column, cause } = problem;
    throw new SignoffError('invalid-input', (t) => t.input.at(name, linesBefore + line, column, cause(t)));
  }
  if (isObject(value)) return value;
  throw new SignoffError('invalid-input', (t) => t.input.inFile(name, t.input.wrongType('', 'object')));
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
