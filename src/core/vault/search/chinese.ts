import HONG_KONG_VARIANTS from 'opencc-js/dict/HKVariantsRev';
import TRADITIONAL from 'opencc-js/dict/TSCharacters';
import TAIWAN_VARIANTS from 'opencc-js/dict/TWVariantsRev';
import { lazy } from '../../base/lazy';

/*
 * Search takes OpenCC's tables of characters, but not its converter. That goes by phrases, so it may turn a character
 * one way in a query and another way in a note, and it is slower than all the rest of a search.
 */

/** Has 1 at the code of each character below U+10000 that `toSimplified` may change. */
export const traditionalCodes = lazy(() => {
  const codes = new Uint8Array(0x10000);
  for (const table of [TRADITIONAL, TAIWAN_VARIANTS, HONG_KONG_VARIANTS])
    for (const pair of table.split('|')) codes[pair.codePointAt(0) ?? 0] = 1;
  return codes;
});

/** Replaces each Traditional character with its Simplified form. */
export function toSimplified(text: string): string {
  return text.replace(/[\u3400-\u9fff]/g, simplifiedFormOf);
}

function simplifiedFormOf(character: string): string {
  if (traditionalCodes()[character.charCodeAt(0)] !== 1) return character;
  const next = formIn(TRADITIONAL, character) ?? standardFormOf(character);
  return formIn(TRADITIONAL, next) ?? next;
}

/** `么` is Taiwan's variant of another character, but first of all it is Simplified already. */
function standardFormOf(variant: string): string {
  if (TRADITIONAL.includes(` ${variant}`)) return variant;
  return formIn(TAIWAN_VARIANTS, variant) ?? formIn(HONG_KONG_VARIANTS, variant) ?? variant;
}

function formIn(table: string, character: string): string | undefined {
  const at = table.indexOf(`${character} `);
  return at < 0 ? undefined : String.fromCodePoint(table.codePointAt(at + character.length + 1) ?? 0);
}
