import { wholeLink } from '../metadata/frontmatter';
import { setIcon } from '../ui/icons';

function iconFor(value: unknown): string {
  if (Array.isArray(value)) return 'list';
  if (typeof value === 'number') return 'binary';
  if (typeof value === 'boolean') return 'square-check';
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d(T|$)/.test(value) ? 'calendar' : 'text';
}

function drawValue(parent: HTMLElement, value: unknown): void {
  const link = typeof value === 'string' ? wholeLink(value) : undefined;
  if (link) {
    parent.createEl('a', { cls: 'internal-link', text: link.displayText, attr: { 'data-href': link.link } });
  } else if (value !== null) {
    parent.createSpan({ text: typeof value === 'string' ? value : JSON.stringify(value) });
  }
}

export function drawProperties(el: HTMLElement, properties: Record<string, unknown> | undefined): void {
  el.empty();
  if (!properties) return;
  el.createDiv({ cls: 'metadata-properties-heading', text: 'Properties' });
  for (const [key, value] of Object.entries(properties)) {
    const row = el.createDiv({ cls: 'metadata-property', attr: { 'data-property-key': key } });
    setIcon(row.createSpan('metadata-property-icon'), iconFor(value));
    row.createDiv({ cls: 'metadata-property-key', text: key });
    const valueEl = row.createDiv('metadata-property-value');
    for (const item of [value].flat()) drawValue(valueEl, item);
  }
}
