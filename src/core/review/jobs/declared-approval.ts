import type { JsonObject } from '../../base/json';
import { toComposed } from '../../base/text/normalize';
import type { FieldReader } from '../../records/fields';

const REQUIRED = /^[^\p{L}\p{N}]*(?:(?:required|needed|bắt buộc|cần)(?!\p{L})|需要|必须)/iu;
const YES = /^[^\p{L}\p{N}]*(?:true|yes|是的?|có)(?!\p{L})/iu;
const NO = /^[^\p{L}\p{N}]*(?:(?:false|no|not required|not needed|否|không)(?!\p{L})|不需要|无需)/iu;

/**
 * Gives `requiresApproval` from every spelling that was sent. Where they disagree the approval wins, and an answer
 * that is neither yes nor no stays, for the schema to report.
 */
export function withDeclaredApproval(raw: JsonObject, fieldNamed: FieldReader['fieldNamed']): JsonObject {
  const entries = Object.entries(raw);
  const valuesOf = (field: string) =>
    entries
      .filter(([name]) => fieldNamed(name)?.field === field)
      .flatMap(([, value]) => value ?? [])
      .flatMap((value) => (typeof value === 'string' ? toComposed(value).trim().split('\n') : [value]));

  const answers = valuesOf('requiresApproval').map(answerOf);
  // `"approval": true` may as well claim that it was given.
  const isRequired = valuesOf('approval').some((value) => typeof value === 'string' && REQUIRED.test(value));
  const requiresApproval = isRequired || answers.includes(true) || (answers.find(Boolean) ?? answers[0]);
  const others = entries.filter(([name]) => fieldNamed(name)?.shape !== 'flag');
  return { ...Object.fromEntries(others), requiresApproval };
}

function answerOf(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return YES.test(value) || REQUIRED.test(value) ? true : NO.test(value) ? false : value;
}
