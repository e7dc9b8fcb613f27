import type * as Api from 'obsidian';
import type { App } from '../app';
import type { Modelled } from '../strict';
import { Modal } from './modal';

type Choice = MouseEvent | KeyboardEvent;

export abstract class SuggestModal<T> extends Modal implements Modelled<Api.SuggestModal<T>> {
  limit = 100;
  emptyStateText = 'No results found.';
  inputEl = createEl('input', { cls: 'prompt-input', type: 'text' });
  resultContainerEl = createDiv('prompt-results');
  #suggestions: T[] = [];
  #selected = 0;

  constructor(app: App) {
    super(app);
    this.modalEl.className = 'prompt';
    this.modalEl.empty();
    this.modalEl.createDiv('prompt-input-container').append(this.inputEl);
    this.modalEl.append(this.resultContainerEl);
    this.inputEl.addEventListener('input', () => this.#search());
    this.scope.register([], 'ArrowDown', () => this.#select(this.#selected + 1));
    this.scope.register([], 'ArrowUp', () => this.#select(this.#selected - 1));
    this.scope.register([], 'Enter', (event) => {
      this.selectActiveSuggestion(event);
      return false;
    });
  }

  abstract getSuggestions(query: string): T[] | Promise<T[]>;
  abstract renderSuggestion(value: T, el: HTMLElement): void;
  abstract onChooseSuggestion(value: T, event: Choice): void;

  /** Guess: the list is filled here, so a subclass that overrides this without calling it starts out empty. */
  override onOpen(): void {
    this.#search();
  }

  setPlaceholder(placeholder: string): void {
    this.inputEl.placeholder = placeholder;
  }

  /** Guess: the dialog closes first, so `onClose` cannot tell a choice from a dismissal. */
  selectSuggestion(value: T, event: Choice): void {
    this.close();
    this.onChooseSuggestion(value, event);
  }

  selectActiveSuggestion(event: Choice): void {
    const value = this.#suggestions[this.#selected];
    if (value !== undefined) this.selectSuggestion(value, event);
  }

  #search(): void {
    const query = this.inputEl.value;
    const found = this.getSuggestions(query);
    if (Array.isArray(found)) this.#show(found);
    else void found.then((late) => query === this.inputEl.value && this.#show(late));
  }

  #show(found: T[]): void {
    this.#suggestions = found.slice(0, this.limit);
    this.resultContainerEl.empty();
    for (const value of this.#suggestions) {
      const el = this.resultContainerEl.createDiv('suggestion-item');
      el.addEventListener('click', (event) => this.selectSuggestion(value, event));
      this.renderSuggestion(value, el);
    }
    if (found.length > 0) this.#select(0);
    else this.resultContainerEl.createDiv({ cls: 'suggestion-empty', text: this.emptyStateText });
  }

  #select(index: number): false {
    const rows = [...this.resultContainerEl.querySelectorAll('.suggestion-item')];
    this.#selected = (index + rows.length) % rows.length;
    for (const [position, row] of rows.entries()) row.toggleClass('is-selected', position === this.#selected);
    // jsdom has no scrollIntoView.
    rows[this.#selected]?.scrollIntoView?.({ block: 'nearest' });
    return false;
  }
}

/** Guess: the app's ranking is its own. Here the query as a whole beats its letters in order, and short texts win. */
function fuzzyMatch(query: string, text: string): Api.SearchResult | null {
  const [wanted, haystack] = [query.trim().toLowerCase(), text.toLowerCase()];
  if (wanted === '') return { score: 0, matches: [] };
  const matches: Api.SearchMatches = [];
  for (const part of haystack.includes(wanted) ? [wanted] : wanted.replace(/\s/g, '')) {
    const start = haystack.indexOf(part, matches.at(-1)?.[1]);
    if (start < 0) return null;
    matches.push([start, start + part.length]);
  }
  return { score: -matches.length - text.length / 1000, matches };
}

export abstract class FuzzySuggestModal<T>
  extends SuggestModal<Api.FuzzyMatch<T>>
  implements Modelled<Api.FuzzySuggestModal<T>>
{
  abstract getItems(): T[];
  abstract getItemText(item: T): string;
  abstract onChooseItem(item: T, event: Choice): void;

  getSuggestions(query: string): Api.FuzzyMatch<T>[] {
    const found = this.getItems().flatMap((item) => {
      const match = fuzzyMatch(query, this.getItemText(item));
      return match ? [{ item, match }] : [];
    });
    return found.sort((a, b) => b.match.score - a.match.score);
  }

  renderSuggestion({ item, match }: Api.FuzzyMatch<T>, el: HTMLElement): void {
    const text = this.getItemText(item);
    let shown = 0;
    for (const [start, end] of match.matches) {
      el.appendText(text.slice(shown, start));
      el.createSpan({ cls: 'suggestion-highlight', text: text.slice(start, end) });
      shown = end;
    }
    el.appendText(text.slice(shown));
  }

  onChooseSuggestion({ item }: Api.FuzzyMatch<T>, event: Choice): void {
    this.onChooseItem(item, event);
  }
}
