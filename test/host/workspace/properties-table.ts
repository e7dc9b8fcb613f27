import { stringify } from 'yaml';
import { changeProperties, readFrontmatter } from '../metadata/frontmatter';
import { onEntered } from '../ui/fields';
import { setIcon } from '../ui/icons';
import { drawValue } from './property-fields';

type Properties = Record<string, unknown>;

function iconFor(value: unknown): string {
  if (Array.isArray(value)) return 'list';
  if (typeof value === 'number') return 'binary';
  if (typeof value === 'boolean') return 'square-check';
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d(T|$)/.test(value) ? 'calendar' : 'text';
}

/** Keeps the order. An empty name removes the property, and an empty old name adds one. */
function renamed(properties: Properties, from: string, to: string): Properties {
  if (to in properties) return properties;
  const entries = Object.entries(from === '' ? { ...properties, '': null } : properties);
  return Object.fromEntries(
    entries.map(([key, value]) => [key === from ? to : key, value] as const).filter(([key]) => key !== ''),
  );
}

/** A note's properties, above its text. An edit here rewrites the whole block in the view's text. */
export class PropertiesTable {
  readonly el = createDiv('metadata-container');
  readonly #headingEl = createDiv({ cls: 'metadata-properties-heading', text: 'Properties' });
  readonly #addEl = createDiv({ cls: 'metadata-add-button', text: 'Add property', attr: { role: 'button' } });
  /** By their YAML. A row that stays the same is kept, and so keeps the focus. */
  #rows = new Map<string, HTMLElement>();
  #isDrawing = false;

  constructor(private readonly edit: (change: (text: string) => string) => void) {
    this.#addEl.addEventListener('click', () => {
      const row = this.#createRow('', null);
      this.#addEl.before(row);
      row.querySelector('input')?.focus();
    });
  }

  show(text: string): void {
    const { properties } = readFrontmatter(text.split('\n'));
    this.#rows = new Map(
      Object.entries(properties ?? {}).map(([key, value]) => {
        const yaml = stringify({ [key]: value });
        return [yaml, this.#rows.get(yaml) ?? this.#createRow(key, value)];
      }),
    );
    this.#isDrawing = true;
    this.el.setChildrenInPlace(properties ? [this.#headingEl, ...this.#rows.values(), this.#addEl] : []);
    this.#isDrawing = false;
  }

  /** Chromium sends `blur` to a field as it is taken off the page, which is not the person leaving it. */
  #change(change: (properties: Properties) => Properties): void {
    if (!this.#isDrawing) this.edit((text) => changeProperties(text, change));
  }

  #createRow(key: string, value: unknown): HTMLElement {
    const row = createDiv({ cls: 'metadata-property', attr: { 'data-property-key': key } });
    setIcon(row.createSpan('metadata-property-icon'), iconFor(value));
    const name = row.createDiv('metadata-property-key').createEl('input', {
      cls: 'metadata-property-key-input',
      value: key,
      attr: { 'aria-label': 'Property name' },
    });
    onEntered(name, (to) => this.#change((properties) => renamed(properties, key, to)));
    const valueEl = row.createDiv('metadata-property-value');
    if (key !== '')
      drawValue(valueEl, key, value, (next) =>
        this.#change((properties) => ({ ...properties, [key]: next })),
      );
    return row;
  }
}
