import { isObject, type JsonObject } from '../../base/json';
import type { Payload } from '../../records/record';
import { handoffProblems } from '../../review/handoffs/handoff';

export interface FactDraft extends JsonObject {
  readonly key: string;
  readonly value: string;
  readonly source_path: string;
}

/** The faulty fields of an untriaged handoff, each with whatever was sent for it. */
export interface MendForm {
  /** Each field's text, or null if the field was not sent. */
  readonly texts: Readonly<Record<string, string | null>>;
  readonly facts?: readonly FactDraft[];
}

export function mendFormOf(payload: Payload): MendForm {
  const sent = payload.handoff ?? {};
  const faulty = [...new Set(handoffProblems(payload).map(({ keys }) => String(keys[0])))];
  const texts = faulty.filter((field) => field !== 'facts');
  return {
    texts: Object.fromEntries(texts.map((field) => [field, field in sent ? asText(sent[field]) : null])),
    facts: faulty.includes('facts') ? [sent.facts].flat().map(factDraft) : undefined,
  };
}

/**
 * The fields to send for a filled form. A missing field that was left blank stays missing, and a cleared fact is
 * dropped.
 */
export function mendedFields(blank: MendForm, { texts, facts }: MendForm): JsonObject {
  const given = Object.entries(texts).filter(([field, text]) => text?.trim() || blank.texts[field] !== null);
  const kept = facts?.filter(({ key, value }) => `${key}${value}`.trim() !== '');
  return { ...Object.fromEntries(given), ...(kept && { facts: kept }) };
}

function factDraft(fact: unknown): FactDraft {
  const { key, value, source_path, ...rest } = isObject(fact) ? fact : ({ value: fact } as JsonObject);
  return { ...rest, key: asText(key), value: asText(value), source_path: asText(source_path) };
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n');
  return typeof value === 'string'
    ? value
    : value === undefined || value === null
      ? ''
      : JSON.stringify(value);
}
