import { markdown, type Block } from '../metadata/markdown';
import { internalTarget } from '../metadata/references';

const ACTIVE_ELEMENTS = 'script, style, link, meta, base, iframe, object, embed, form';

/** As in the app, HTML in a note becomes elements, but nothing in it runs. */
function parseWithoutScripts(html: string): HTMLElement {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, 'text/html');
  for (const el of body.querySelectorAll(ACTIVE_ELEMENTS)) el.remove();
  for (const el of body.querySelectorAll('*')) {
    for (const name of el.getAttributeNames()) if (name.startsWith('on')) el.removeAttribute(name);
  }
  return body;
}

function classifyLink(link: HTMLAnchorElement): void {
  const target = link.dataset.href ?? internalTarget(link.getAttribute('href') ?? '');
  if (target !== null) {
    link.addClass('internal-link');
    link.dataset.href = target;
    return;
  }
  if (!/^(https?|mailto):/.test(link.href)) link.removeAttribute('href');
  Object.assign(link, { className: 'external-link', target: '_blank', rel: 'noopener' });
}

function drawCheckbox(item: HTMLElement): void {
  const text = (item.querySelector(':scope > p') ?? item).firstChild;
  const [marker, status] = /^\[(.)\] /.exec(text?.nodeValue ?? '') ?? [];
  if (!text?.nodeValue || !marker) return;
  text.nodeValue = text.nodeValue.slice(marker.length);
  text.before(
    createEl('input', { type: 'checkbox', attr: { disabled: '', checked: status === ' ' ? null : '' } }),
  );
  item.addClass('task-list-item');
}

/** Draws one block. Embeds are shown as links, callouts as quotes, and attachments are not loaded. */
export function renderBlock({ tokens }: Block): HTMLElement {
  const body = parseWithoutScripts(markdown.renderer.render(tokens, markdown.options, {}));
  for (const link of body.querySelectorAll('a')) classifyLink(link);
  for (const item of body.querySelectorAll('li')) drawCheckbox(item);
  for (const image of body.querySelectorAll('img')) {
    // The address is kept where a test can see it, but not where a browser would fetch it.
    image.dataset.src = image.getAttribute('src') ?? '';
    image.removeAttribute('src');
  }
  const el = createDiv(`el-${body.firstElementChild?.localName ?? 'div'}`);
  el.append(...body.childNodes);
  return el;
}
