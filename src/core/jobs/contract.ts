import * as z from 'zod/mini';
import { normalizeFields, type FieldReader, type FieldTable } from '../records/fields';
import { isObject, type JsonObject } from '../text/json';
import { filledText, textThat } from '../validation';

const lines = z.array(z.string());
const jobId = textThat((id) => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(id), 'id');

export const contractSchema = z.looseObject({
  jobId: z.optional(jobId),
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
  risks: z.optional(lines),
});

export type Contract = z.output<typeof contractSchema>;
export type Plan = z.output<typeof planSchema>;
export type Report = z.output<typeof reportSchema>;

/** A job's payload. It was checked when its record was read. */
export interface Job {
  readonly contract: Contract;
  readonly plan?: Plan;
  readonly report?: Report;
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
  riskNotes: ['list'],
  acceptance: ['list', 'acceptance criteria', '验收', '验收标准'],
  recommendedExecutor: ['text', 'executor'],
};

const CONTRACT_FIELDS: FieldTable = {
  jobId: ['text'],
  agent: ['text'],
  actor: ['any'],
  intent: ['text', '意图', 'ý định'],
  riskLevel: ['text', 'risk', '风险等级'],
  workspace: ['text', '工作区'],
  domains: ['names', 'domain'],
  allowedActions: ['names', 'actions', '允许的操作'],
  requiresApproval: ['flag'],
  ...PLAN_FIELDS,
};

const REPORT_FIELDS: FieldTable = {
  summary: ['text', '摘要', '总结', 'tóm tắt'],
  changedFiles: ['list', 'files changed'],
  checks: ['list'],
  risks: ['list', '风险', 'rủi ro'],
};

export const contractReader: FieldReader = {
  normalize(raw) {
    const fields = normalizeFields(raw, CONTRACT_FIELDS);
    const { actor, riskLevel } = fields;
    return {
      ...fields,
      ...(actor !== undefined && { actor: normalizeActor(actor) }),
      ...(typeof riskLevel === 'string' && { riskLevel: riskLevel.trim().toLowerCase() }),
    };
  },
  recognizes: (fields) => ['intent', 'jobId'].some((field) => field in fields),
};

export const planReader: FieldReader = {
  normalize: (raw) => normalizeFields(raw, PLAN_FIELDS),
  recognizes: (fields) => 'plan' in fields,
};

export const reportReader: FieldReader = {
  normalize: (raw) => normalizeFields(raw, REPORT_FIELDS),
  recognizes: (fields) => 'summary' in fields,
};

/** The plan that a sender put into the contract itself, if it is a whole one. */
export function planWithin(contract: Contract): Plan | undefined {
  const fields = Object.entries(contract).filter(([field]) => Object.hasOwn(PLAN_FIELDS, field));
  return planSchema.safeParse(Object.fromEntries(fields)).data;
}

export function withoutPlan(contract: Contract): JsonObject {
  return Object.fromEntries(Object.entries(contract).filter(([field]) => !Object.hasOwn(PLAN_FIELDS, field)));
}

function normalizeActor(actor: unknown): unknown {
  if (isObject(actor)) return normalizeFields(actor, { entrypoint: ['text'], userId: ['text'] });
  if (typeof actor !== 'string') return actor;
  const [entrypoint, ...user] = actor.trim().split(':');
  return user.length > 0 ? { entrypoint, userId: user.join(':').trim() } : { entrypoint };
}
