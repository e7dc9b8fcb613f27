import type { JsonObject } from '../../base/json';
import { toComposed } from '../../base/text/normalize';
import { itemsIn, type FieldReader } from '../../records/submissions/fields';

/** The words for each risk level, highest first, because the highest counts when a sender names several. */
const LEVELS = {
  high: 'high|critical|高|严重|嚴重|cao|nghiêm trọng',
  medium: 'medium|moderate|中|trung bình',
  low: 'low|低|thấp',
};

const WORD = `(?:${Object.values(LEVELS).join('|')})`;
const LEAD = String.raw`^[^\p{L}\p{N}]*(?:(?:risk )?level\W{1,5})?(?:very |rất |极|很|较)?`;
const RANGE = `${WORD}(?:(?: to | đến | ?[-–/到至] ?)?${WORD})?`;
const LEADING_LEVEL = new RegExp(String.raw`${LEAD}(${RANGE})[等度]?(?: risk|风险|風險)?(?!\p{L})`, 'iu');
const AFTER_LEVEL = /^[*_`]*\s*(?:[.,:;!。，：；！]|[-–—]\s|$)[*_`\s]*/;

/**
 * Splits what senders write under `risk` and `riskLevel` into a level and risk notes. A `riskLevel` that names no level
 * is kept, for the schema to report.
 */
export function withDeclaredRisk({ risk, ...fields }: JsonObject): JsonObject {
  const { riskLevel, riskNotes = [] } = fields;
  const [declared, described] = [readLines(riskLevel), readLines(risk)];
  const lines = [...declared, ...described];
  const level = Object.entries(LEVELS).find(([, words]) =>
    lines.some(({ word }) => new RegExp(words, 'i').test(word)),
  )?.[0];
  const notes = lines.map(({ note }) => note).filter((note) => note !== '');
  const isFaulty = riskLevel !== undefined && !declared[0]?.word;
  if (isFaulty || !Array.isArray(riskNotes)) return { ...fields, ...(risk !== undefined && { risk }) };
  return {
    ...fields,
    ...(level && { riskLevel: level }),
    ...(notes.length > 0 && { riskNotes: [...notes, ...(riskNotes as unknown[])] }),
  };
}

function readLines(value: unknown): { word: string; note: string }[] {
  return itemsIn(typeof value === 'string' ? toComposed(value) : '').map((line) => {
    const [lead = '', word = ''] = LEADING_LEVEL.exec(line) ?? [];
    const rest = line.slice(lead.length);
    // In "High load may follow" the word is also part of the sentence.
    return { word, note: word && AFTER_LEVEL.test(rest) ? rest.replace(AFTER_LEVEL, '') : line };
  });
}

const REQUIRED = /^[^\p{L}\p{N}]*(?:(?:required|needed|bắt buộc|cần)(?!\p{L})|需要|必须)/iu;
const YES = /^[^\p{L}\p{N}]*(?:true|yes|是的?|có)(?!\p{L})/iu;
const NO = /^[^\p{L}\p{N}]*(?:(?:false|no|not required|not needed|否|không)(?!\p{L})|不需要|无需)/iu;

/**
 * Derives `requiresApproval` from all its aliases. If they disagree, approval is required. An answer that is neither
 * yes nor no is kept, for the schema to report.
 */
export function withDeclaredApproval(raw: JsonObject, fieldNamed: FieldReader['fieldNamed']): JsonObject {
  const entries = Object.entries(raw);
  const valuesOf = (field: string) =>
    entries
      .filter(([name]) => fieldNamed(name)?.field === field)
      .flatMap(([, value]) => value ?? [])
      .flatMap((value) => (typeof value === 'string' ? toComposed(value).trim().split('\n') : [value]));

  const answers = valuesOf('requiresApproval').map(answerOf);
  // `"approval": true` could mean that approval was given, so only a word such as "required" counts.
  const isRequired = valuesOf('approval').some((value) => typeof value === 'string' && REQUIRED.test(value));
  const requiresApproval = isRequired || answers.includes(true) || (answers.find(Boolean) ?? answers[0]);
  const others = entries.filter(([name]) => fieldNamed(name)?.shape !== 'flag');
  return { ...Object.fromEntries(others), requiresApproval };
}

function answerOf(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return YES.test(value) || REQUIRED.test(value) ? true : NO.test(value) ? false : value;
}
