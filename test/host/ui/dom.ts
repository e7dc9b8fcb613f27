import moment from 'moment';

type Info = DomElementInfo | string | undefined;
type Tag = keyof HTMLElementTagNameMap;
type Build<K extends Tag> = (el: HTMLElementTagNameMap[K]) => void;
type Helpers<T> = Partial<T> & ThisType<T>;

const MIGRATED = 'stand-in-migrated';

function create<K extends Tag>(
  parent: Node | null,
  tag: K,
  info: Info,
  build?: Build<K>,
): HTMLElementTagNameMap[K] {
  const options = typeof info === 'string' ? { cls: info } : (info ?? {});
  const { cls, text, attr, prepend, parent: otherParent, ...attributes } = options;
  const el = (parent?.doc ?? document).createElement(tag);
  if (cls) el.className = [cls].flat().join(' ');
  if (text) el.setText(text);
  for (const [name, value] of Object.entries({ ...attributes, ...attr })) {
    if (value !== undefined) el.setAttr(name, value);
  }
  build?.(el);
  const holder = parent ?? otherParent;
  holder?.insertBefore(el, prepend ? holder.firstChild : null);
  return el;
}

const nodeHelpers: Helpers<Node> = {
  createEl(tag, info, build) {
    return create(this, tag, info, build);
  },
  createDiv(info, build) {
    return create(this, 'div', info, build);
  },
  createSpan(info, build) {
    return create(this, 'span', info, build);
  },
  empty() {
    while (this.lastChild) this.removeChild(this.lastChild);
  },
  detach() {
    this.parentNode?.removeChild(this);
  },
  appendText(text) {
    this.appendChild(this.doc.createTextNode(text));
  },
  /** Children that stay are not taken out, so they keep their focus and scroll position. */
  setChildrenInPlace(children) {
    for (const child of [...this.childNodes]) if (!children.includes(child)) child.remove();
    for (const [index, child] of children.entries()) {
      const present = this.childNodes[index] ?? null;
      if (present !== child) this.insertBefore(child, present);
    }
  },
  instanceOf<T>(type: new () => T): this is T {
    const own = Reflect.get(this.win, type.name) as typeof type | undefined;
    return this instanceof type || (own !== undefined && this instanceof own);
  },
  get doc() {
    return this.ownerDocument ?? document;
  },
  get win() {
    return this.doc.defaultView ?? window;
  },
};

const elementHelpers: Helpers<Element> = {
  getText() {
    return this.textContent;
  },
  setText(text) {
    this.replaceChildren(text);
  },
  addClass(...classes) {
    this.classList.add(...classes);
  },
  removeClass(...classes) {
    this.classList.remove(...classes);
  },
  toggleClass(classes, value) {
    for (const name of [classes].flat()) this.classList.toggle(name, value);
  },
  hasClass(name) {
    return this.classList.contains(name);
  },
  setAttr(name, value) {
    if (value === null) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  },
  getAttr(name) {
    return this.getAttribute(name);
  },
};

const htmlElementHelpers: Helpers<HTMLElement> = {
  toggle(show) {
    this.setCssProps({ display: show ? '' : 'none' });
  },
  show() {
    this.toggle(true);
  },
  hide() {
    this.toggle(false);
  },
  setCssProps(properties) {
    for (const [name, value] of Object.entries(properties)) this.style.setProperty(name, value);
  },
  onWindowMigrated(listener) {
    const tell = () => void listener(this.win);
    this.addEventListener(MIGRATED, tell);
    return () => this.removeEventListener(MIGRATED, tell);
  },
};

/** jsdom lays nothing out, so nothing there ever changes its size. */
class StillObserver implements ResizeObserver {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
}

/** Gives a new window the helpers, the styles and the theme of the first. */
export function prepareWindow(win: typeof window, from: Document): void {
  extendPrototypes(win);
  win.document.head.append(...[...from.querySelectorAll('link, style')].map((each) => each.cloneNode(true)));
  win.document.body.className = from.body.className;
}

export function announceMigration(el: HTMLElement): void {
  for (const each of [el, ...el.querySelectorAll('*')]) each.dispatchEvent(new Event(MIGRATED));
}

/** Moves an element into another window, as popping a tab out does. Guess: it is moved, and not built anew. */
export function moveToWindow(el: HTMLElement, win: typeof window): void {
  prepareWindow(win, el.doc);
  win.document.body.append(el);
  announceMigration(el);
}

export function setActiveWindow(win: Window): void {
  Object.assign(globalThis, { activeWindow: win, activeDocument: win.document });
}

/** jsdom can neither scroll nor measure a range, which CodeMirror tries. */
const UNMEASURED = { getClientRects: () => [], getBoundingClientRect: () => new DOMRect() };

function extendPrototypes({ Node, Element, HTMLElement, Range }: typeof window): void {
  if (!Object.hasOwn(Range.prototype, 'getClientRects')) Object.assign(Range.prototype, UNMEASURED);
  if (!Object.hasOwn(Element.prototype, 'scrollIntoView')) Element.prototype.scrollIntoView = () => undefined;
  Object.defineProperties(Node.prototype, Object.getOwnPropertyDescriptors(nodeHelpers));
  Object.assign(Element.prototype, elementHelpers);
  Object.assign(HTMLElement.prototype, htmlElementHelpers);
}

/** Adds what the app adds to the DOM's prototypes and to the window. */
export function installDomHelpers(): void {
  extendPrototypes(window);
  window.ResizeObserver ??= StillObserver;
  setActiveWindow(window);
  Object.assign(globalThis, {
    moment,
    createEl: (tag: Tag, info: Info, build?: Build<Tag>) => create(null, tag, info, build),
    createDiv: (info: Info, build?: Build<'div'>) => create(null, 'div', info, build),
    createSpan: (info: Info, build?: Build<'span'>) => create(null, 'span', info, build),
    createFragment(build?: (fragment: DocumentFragment) => void) {
      const fragment = new DocumentFragment();
      build?.(fragment);
      return fragment;
    },
  });
}
