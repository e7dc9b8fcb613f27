import { FuzzySuggestModal, type FuzzyMatch } from 'obsidian';
import { filterBy } from '../../core/base/text/filter';

/** A list to choose from. What matches only without its accents comes after what Obsidian's own matching finds. */
export abstract class Picker<Item> extends FuzzySuggestModal<Item> {
  override getSuggestions(query: string): FuzzyMatch<Item>[] {
    const found = super.getSuggestions(query);
    const [known, passes] = [new Set(found.map(({ item }) => item)), filterBy(query)];
    const more = this.getItems().filter((item) => !known.has(item) && passes(this.getItemText(item)));
    return [...found, ...more.map((item) => ({ item, match: { score: 0, matches: [] } }))];
  }
}
