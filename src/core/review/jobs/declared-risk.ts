import type { JsonObject } from '../../base/json';
import { toComposed } from '../../base/text/normalize';
import { itemsIn } from '../../records/fields';

/** From the highest, which is the one that counts when a sender names several. */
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
 * Parts what senders write under `risk` and `riskLevel` into a level and risk notes. A `riskLevel` that names
 * no level stays, for the schema to report.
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
