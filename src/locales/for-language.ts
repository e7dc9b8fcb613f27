import type { Catalogue } from './catalogue';
import { en } from './en';
import { onScreen as enOnScreen } from './en/on-screen';
import { reworded } from './rewording';
import { zh } from './zh';
import { onScreen as zhOnScreen } from './zh/on-screen';

/**
 * Picks the catalogue for one of Obsidian's language codes. Traditional Chinese is `zh-TW` there, and gets English like
 * any other language.
 */
export function catalogueFor(language: string): Catalogue {
  return /^zh(?:-CN|-Hans)?$/i.test(language) ? zh : en;
}

/** The catalogue as the plugin speaks it: without the ids, states and field names that the command gives to agents. */
export function screenCatalogueFor(language: string): Catalogue {
  return catalogueFor(language) === zh ? reworded(zh, zhOnScreen) : reworded(en, enOnScreen);
}
