import { markdown, type Block } from '../metadata/markdown';
import { internalTarget } from '../metadata/references';
import { createCheckbox } from './tasks';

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
  const box = createCheckbox(status !== ' ');
  box.setAttr('data-line', item.getAttr('data-line'));
  text.before(box);
  item.addClass('task-list-item');
}

/** Draws one block. Embeds are left as links, callouts are shown as quotes, and attachments are not loaded. */
export function renderBlock({ tokens, firstLine }: Block): HTMLElement {
  for (const token of tokens) {
    if (token.type === 'list_item_open' && token.map)
      token.attrSet('data-line', String(token.map[0] - firstLine));
  }
  const body = parseWithoutScripts(markdown.renderer.render(tokens, markdown.options, {}).trimEnd());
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
