import type { Catalogue } from './catalogue';
import { en } from './en';
import { zh } from './zh';

/**
 * Picks the catalogue for one of Obsidian's language codes. Traditional Chinese is `zh-TW` there, and gets English like
 * any other language.
 */
export function catalogueFor(language: string): Catalogue {
  return /^zh(?:-CN|-Hans)?$/i.test(language) ? zh : en;
}
