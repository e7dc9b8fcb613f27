import type { en } from './en';

/** Every sentence that the plugin shows. A translation is an object of this type. */
export type Catalogue = typeof en;

/** A sentence whose language is chosen later, by whoever shows it. */
export type Phrase = (t: Catalogue) => string;
