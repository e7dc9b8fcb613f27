import * as z from 'zod/mini';
import { lazy, memoizeWeakly } from '../../base/lazy';
import { redactSplitSecrets } from '../../base/secrets/split-secrets';
import { comparableName, comparableValue } from '../../base/text/normalize';
import { check, filledText, type FieldProblem } from '../../base/validation';
import type { Payload } from '../../records/record';
import {
  fieldFinder,
  normalizeFields,
  type FieldReader,
  type FieldTable,
} from '../../records/submissions/fields';
import { readFacts } from './read-facts';
import { completeFromNote, readsLikeHandoff, USUAL_WORDS } from './usual-words';

const lines = z.array(z.string());

const factSchema = z.looseObject({
  key: filledText,
  value: filledText,
  source_path: z.optional(z.string()),
  owner: z.optional(z.string()),
  domain: z.optional(z.string()),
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

/** The problems that make a handoff `untriaged`. */
export function handoffProblems(payload: Payload): FieldProblem[] {
  return [...schemaProblems(payload), ...clashesIn(handoffOf(payload).facts ?? [])];
}

/** Finds keys given two values, one of which would be lost since a key has one row. JSON Schema cannot check this. */
export function clashesIn(facts: NonNullable<Handoff['facts']>): FieldProblem[] {
  const values = new Map<string, string>();
  return facts.flatMap(({ key, value }, at): FieldProblem[] => {
    const first = values.get(comparableName(key)) ?? comparableValue(value);
    values.set(comparableName(key), first);
    return first === comparableValue(value)
      ? []
      : [{ keys: ['facts', at, 'key'], cause: (t) => t.facts.keyTwice(key) }];
  });
}

export function schemaProblems(payload: Payload): FieldProblem[] {
  return (check(handoffSchema, payload.handoff).problems ?? []).map((problem): FieldProblem => {
    const [field, at, ...inner] = problem.keys;
    const isWholeFact = field === 'facts' && typeof at === 'number' && inner.length === 0;
    return isWholeFact ? { ...problem, cause: (t) => t.facts.notAPair(at + 1) } : problem;
  });
}

/** A handoff's valid fields. An untriaged handoff lacks some. */
export const handoffOf = memoizeWeakly((payload: Payload): Partial<Handoff> => {
  const faulty = new Set(schemaProblems(payload).map(({ keys }) => keys[0]));
  return Object.fromEntries(Object.entries(payload.handoff ?? {}).filter(([field]) => !faulty.has(field)));
});

/** A field that the schema does not know, if it is a list of texts. */
export function linesIn(value: unknown): string[] | undefined {
  return check(lines, value).value;
}

const FIELDS: FieldTable = {
  tool: ['line', 'agent', 'source tool', '工具', 'công cụ'],
  summary: ['text', '摘要', '总结', '概要', 'tóm tắt'],
  domains: ['names', 'domain', '领域'],
  changes: ['list', 'change', 'changes made', 'what changed', '变更', '改动', 'thay đổi'],
  verification: ['list', 'verifications', 'verified', '验证', 'kiểm tra', 'xác minh'],
  rollback: ['text', 'rollback plan', '回滚', '回滚方案', 'hoàn tác'],
  facts: ['pairs', '事实'],
  risks: ['list', 'risk', '风险', 'rủi ro'],
  job: ['line', 'job id'],
};

const usualWords = lazy(() => fieldFinder(USUAL_WORDS));

export const handoffReader: FieldReader = {
  fieldNamed: fieldFinder(FIELDS),
  fieldTitled: (title) => usualWords()(title),
  completeNote: completeFromNote,
  normalize(raw) {
    const fields = normalizeFields(raw, FIELDS);
    return redactSplitSecrets(
      fields.facts === undefined ? fields : { ...fields, ...readFacts(fields.facts) },
    );
  },
  recognizes: readsLikeHandoff,
};
