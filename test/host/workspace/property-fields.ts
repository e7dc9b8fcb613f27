import { wholeLink } from '../metadata/frontmatter';
import { onEntered } from '../ui/fields';
import { addIconButton } from '../ui/icons';

type Commit = (value: unknown) => void;

function drawText(parent: HTMLElement, value: unknown): void {
  const link = typeof value === 'string' ? wholeLink(value) : undefined;
  if (link) {
    const attr = { 'data-href': link.link, contenteditable: false };
    const anchor = parent.createEl('a', { cls: 'internal-link', text: link.displayText, attr });
    anchor.addEventListener('mousedown', (event) => event.preventDefault());
  } else if (value !== null) {
    parent.appendText(typeof value === 'string' ? value : JSON.stringify(value));
  }
}

function addTextField(
  parent: HTMLElement,
  cls: string,
  label: string,
  value: string,
  commit: (text: string) => void,
): void {
  const el = parent.createDiv({ cls, attr: { contenteditable: true, role: 'textbox', 'aria-label': label } });
  drawText(el, value);
  // A link is shown by its label, and edited as its source.
  el.addEventListener('focus', () => el.querySelector('a') && el.setText(value));
  onEntered(el, commit);
}

function drawList(parent: HTMLElement, label: string, items: unknown[], commit: Commit): void {
  for (const [index, item] of items.entries()) {
    const pill = parent.createDiv('multi-select-pill');
    drawText(pill, item);
    addIconButton(pill, 'multi-select-pill-remove-button', 'x', 'Remove', () =>
      commit(items.filter((_, at) => at !== index)),
    );
  }
  addTextField(parent, 'multi-select-input', label, '', (text) => commit([...items, text]));
}

/** The type follows from the value. A date is edited as text, and a nested value not at all. */
export function drawValue(parent: HTMLElement, key: string, value: unknown, commit: Commit): void {
  const attr = { 'aria-label': key };
  if (Array.isArray(value)) {
    drawList(parent, key, value, commit);
  } else if (typeof value === 'boolean') {
    const box = parent.createEl('input', { cls: 'metadata-input-checkbox', type: 'checkbox', attr });
    box.checked = value;
    box.addEventListener('click', () => commit(box.checked));
  } else if (typeof value === 'number') {
    const input = parent.createEl('input', {
      cls: 'metadata-input-number',
      type: 'number',
      value: String(value),
      attr,
    });
    onEntered(input, (text) => commit(text === '' ? null : Number(text)));
  } else if (typeof value === 'string' || value === null) {
    addTextField(parent, 'metadata-input-longtext', key, value ?? '', (text) => commit(text || null));
  } else {
    drawText(parent, value);
  }
}
