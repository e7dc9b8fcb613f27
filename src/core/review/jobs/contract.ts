import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../../base/json';
import { filledText } from '../../base/validation';
import { recordId } from '../../records/record';
import {
  fieldFinder,
  normalizeFields,
  type FieldReader,
  type FieldTable,
} from '../../records/submissions/fields';
import { withDeclaredApproval, withDeclaredRisk } from './declarations';

const lines = z.array(z.string());

export const contractSchema = z.looseObject({
  jobId: z.optional(recordId),
  actor: z.optional(z.looseObject({ entrypoint: z.optional(z.string()), userId: z.optional(z.string()) })),
  intent: filledText,
  riskLevel: z.optional(z.enum(['low', 'medium', 'high'])),
  workspace: z.optional(z.string()),
  domains: z.optional(lines),
  allowedActions: z.optional(lines),
  requiresApproval: z.optional(z.boolean()),
});

export const planSchema = z.looseObject({
  plan: lines.check(z.minLength(1)),
  riskNotes: z.optional(lines),
  acceptance: z.optional(lines),
  recommendedExecutor: z.optional(z.string()),
});

export const reportSchema = z.looseObject({
  summary: filledText,
  changedFiles: z.optional(lines),
  checks: z.optional(lines),
  noChecksReason: z.optional(z.string()),
  risks: z.optional(lines),
});

export type Contract = z.output<typeof contractSchema>;
export type Plan = z.output<typeof planSchema>;
export type JobReport = z.output<typeof reportSchema>;

/** Files that a job wrote but did not report, and the other way round. The product adds this to a report. */
export const mismatchSchema = z.object({ unreported: lines, unwritten: lines });
export type Mismatch = z.output<typeof mismatchSchema>;

/** A job's payload. It was checked when its record was read. */
export interface Job {
  readonly contract: Contract;
  readonly plan?: Plan;
  readonly report?: JobReport & { readonly mismatch?: Mismatch };
}

export function jobOf(payload: Readonly<Record<string, JsonObject>>): Job {
  return payload as unknown as Job;
}

/** `telegram:42`, as `allowed_actors` lists it. */
export function actorOf({ actor }: Contract): string | undefined {
  return [actor?.entrypoint, actor?.userId].filter(Boolean).join(':') || undefined;
}

const PLAN_FIELDS: FieldTable = {
  plan: ['list', 'steps', '计划', '步骤', 'kế hoạch'],
  riskNotes: ['list', 'risks'],
  acceptance: ['list', 'acceptance criteria', '验收', '验收标准'],
  recommendedExecutor: ['line', 'executor'],
};

const CONTRACT_FIELDS: FieldTable = {
  jobId: ['line'],
  agent: ['line'],
  actor: ['any'],
  intent: ['text', '意图', 'ý định'],
  goal: ['text', 'task', 'objective', '目标', '任务', 'mục tiêu'],
  riskLevel: ['text', '风险等级', 'mức rủi ro'],
  risk: ['text', '风险', 'rủi ro'],
  workspace: ['line', '工作区'],
  domains: ['names', 'domain'],
  allowedActions: ['names', 'actions', '允许的操作'],
  requiresApproval: [
    'flag',
    'approval required',
    'needs approval',
    'require approval',
    '需要审批',
    'cần phê duyệt',
  ],
  approval: ['flag'],
  ...PLAN_FIELDS,
};

const REPORT_FIELDS: FieldTable = {
  summary: ['text', '摘要', '总结', 'tóm tắt'],
  changedFiles: ['list', 'files changed'],
  checks: ['list', 'verification', '验证', 'kiểm tra'],
  noChecksReason: ['text', 'no checks', 'why no checks'],
  risks: ['list', '风险', 'rủi ro'],
};

const contractFieldNamed = fieldFinder(CONTRACT_FIELDS);

export const contractReader: FieldReader = {
  fieldNamed: contractFieldNamed,
  normalize(raw) {
    const sent = normalizeFields(withDeclaredApproval(raw, contractFieldNamed), CONTRACT_FIELDS);
    const fields = withDeclaredRisk(withGoalAsIntent(sent));
    return fields.actor === undefined ? fields : { ...fields, actor: normalizeActor(fields.actor) };
  },
  recognizes: (fields) =>
    'jobId' in fields || ('intent' in fields && (fields.intent !== fields.goal || hasPlanOrActions(fields))),
};

export const planReader: FieldReader = {
  fieldNamed: fieldFinder(PLAN_FIELDS),
  normalize: (raw) => normalizeFields(raw, PLAN_FIELDS),
  recognizes: (fields) => 'plan' in fields,
};

export const reportReader: FieldReader = {
  fieldNamed: fieldFinder(REPORT_FIELDS),
  normalize: (raw) => normalizeFields(raw, REPORT_FIELDS),
  recognizes: (fields) => 'summary' in fields,
};

/** The plan that a sender put into the contract itself, if it is complete. */
export function planWithin(contract: Contract): Plan | undefined {
  const fields = Object.entries(contract).filter(([field]) => Object.hasOwn(PLAN_FIELDS, field));
  return planSchema.safeParse(Object.fromEntries(fields)).data;
}

export function withoutPlan(contract: Contract): JsonObject {
  return Object.fromEntries(Object.entries(contract).filter(([field]) => !Object.hasOwn(PLAN_FIELDS, field)));
}

/**
 * Uses `goal` as the intent. Any note may have a goal, so without a plan or actions `goal` is kept too, which tells
 * `recognizes` that this is not a job.
 */
function withGoalAsIntent(fields: JsonObject): JsonObject {
  const { goal, ...others } = fields;
  if (goal === undefined || 'intent' in fields) return fields;
  return { intent: goal, ...(hasPlanOrActions(fields) ? others : fields) };
}

function hasPlanOrActions(fields: JsonObject): boolean {
  return 'plan' in fields || 'allowedActions' in fields;
}

function normalizeActor(actor: unknown): unknown {
  if (isObject(actor)) return normalizeFields(actor, { entrypoint: ['text'], userId: ['text'] });
  if (typeof actor !== 'string') return actor;
  const [entrypoint, ...user] = actor.trim().split(':');
  return user.length > 0 ? { entrypoint, userId: user.join(':').trim() } : { entrypoint };
}
