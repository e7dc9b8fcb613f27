import * as z from 'zod/mini';
import { normalizeFields, type FieldReader, type FieldTable } from '../records/fields';
import type { Payload } from '../records/record';
import { isObject } from '../text/json';
import { readTables } from '../text/tables';
import { check, filledText, type FieldProblem } from '../validation';

const lines = z.array(z.string());

const factSchema = z.looseObject({
  key: filledText,
  value: filledText,
  source_path: z.optional(z.string()),
  owner: z.optional(z.string()),
});

export const handoffSchema = z.looseObject({
  tool: filledText,
  summary: filledText,
  domains: z.optional(lines),
  changes: lines,
  verification: lines,
  rollback: filledText,
  facts: z.optional(z.array(factSchema)),
  risks: z.optional(lines),
  job: z.optional(z.string()),
});

export type Handoff = z.output<typeof handoffSchema>;

export function handoffProblems(payload: Payload): FieldProblem[] {
  return check(handoffSchema, payload.handoff).problems ?? [];
}

/** The fields that are sound. An untriaged handoff has only some. */
export function handoffOf(payload: Payload): Partial<Handoff> {
  const faulty = new Set(handoffProblems(payload).map(({ keys }) => keys[0]));
  return Object.fromEntries(Object.entries(payload.handoff ?? {}).filter(([field]) => !faulty.has(field)));
}

const REQUIRED = ['tool', 'summary', 'changes', 'verification', 'rollback'];

const FIELDS: FieldTable = {
  tool: ['text', 'agent', 'source tool', '工具', 'công cụ'],
  summary: ['text', '摘要', '总结', '概要', 'tóm tắt'],
  domains: ['names', 'domain', '领域'],
  changes: ['list', 'change', 'changes made', 'what changed', '变更', '改动', 'thay đổi'],
  verification: ['list', 'verifications', 'verified', '验证', 'kiểm tra', 'xác minh'],
  rollback: ['text', 'rollback plan', '回滚', '回滚方案', 'hoàn tác'],
  facts: ['any', '事实'],
  risks: ['list', 'risk', '风险', 'rủi ro'],
  job: ['text', 'job id'],
};

const FACT_FIELDS: FieldTable = {
  key: ['text'],
  value: ['text', 'fact'],
  source_path: ['text', 'source'],
  owner: ['text'],
};

export const handoffReader: FieldReader = {
  normalize(raw) {
    const fields = normalizeFields(raw, FIELDS);
    return fields.facts === undefined ? fields : { ...fields, facts: normalizeFacts(fields.facts) };
  },
  recognizes: (fields) => REQUIRED.filter((field) => field in fields).length >= 2,
};

/** Facts come as a list of objects, as one object, as a map of key to value, or under a heading as a table or lines. */
function normalizeFacts(facts: unknown): unknown {
  const list = typeof facts === 'string' ? factsInText(facts) : isObject(facts) ? factsInMap(facts) : facts;
  if (!Array.isArray(list)) return list;
  return list.map((fact: unknown) => (isObject(fact) ? normalizeFields(fact, FACT_FIELDS) : fact));
}

function factsInMap(map: Readonly<Record<string, unknown>>): unknown[] {
  return 'key' in map ? [map] : Object.entries(map).map(([key, value]) => ({ key, value }));
}

function factsInText(text: string): unknown[] {
  const [table] = readTables(text);
  if (table)
    return table.rows.map((row) => Object.fromEntries(table.header.map((title, at) => [title, row[at]])));
  if (/^(?:[-*] )?(?:none|n\/a|无|không)[.。]?$/i.test(text.trim())) return [];
  return text.split(/\r?\n/).flatMap((line) => {
    const [, key, value] = /^(?:[-*] )?`?([^`:=：]+)`? ?[:=：] ?(.+)$/.exec(line.trim()) ?? [];
    return line.trim() === '' ? [] : [key ? { key: key.trim(), value } : line];
  });
}
