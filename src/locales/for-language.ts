import type { Catalogue } from './catalogue';
import { en } from './en';
import { onScreen as enOnScreen } from './en/on-screen';
import { reworded } from './rewording';
import { vi } from './vi';
import { onScreen as viOnScreen } from './vi/on-screen';
import { zh } from './zh';
import { zhTw } from './zh-tw';
import { onScreen as zhTwOnScreen } from './zh-tw/on-screen';
import { onScreen as zhOnScreen } from './zh/on-screen';

const ENGLISH = { catalogue: en, onScreen: enOnScreen };

/** The first one that fits is taken. Obsidian's own codes are `zh-TW`, `zh` and `vi`. */
const TRANSLATIONS = [
  { codes: /^zh-(?:TW|HK|MO|Hant)\b/i, catalogue: zhTw, onScreen: zhTwOnScreen },
  { codes: /^zh\b/i, catalogue: zh, onScreen: zhOnScreen },
  { codes: /^vi\b/i, catalogue: vi, onScreen: viOnScreen },
];

const localeFor = (language: string) => TRANSLATIONS.find(({ codes }) => codes.test(language)) ?? ENGLISH;

/** Picks the catalogue for a language code. A language that has none gets English. */
export function catalogueFor(language: string): Catalogue {
  return localeFor(language).catalogue;
}

/** The catalogue as the plugin speaks it: without the ids, states and field names that the command gives to agents. */
export function screenCatalogueFor(language: string): Catalogue {
  const { catalogue, onScreen } = localeFor(language);
  return reworded(catalogue, onScreen);
}
