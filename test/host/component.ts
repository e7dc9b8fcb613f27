import type * as Api from 'obsidian';
import { Subscription } from './events';
import { Strict } from './strict';

export class Component extends Strict implements Api.Component {
  #isLoaded = false;
  #loading: unknown;
  #children: Api.Component[] = [];
  readonly #cleanups: (() => unknown)[] = [];

  /** Loads a component and waits for an asynchronous `onload`, as the app does for plugins alone. */
  static async loadFully(component: Component): Promise<void> {
    component.load();
    await component.#loading;
  }

  load(): void {
    if (this.#isLoaded) return;
    this.#isLoaded = true;
    this.#loading = this.onload();
    for (const child of this.#children) child.load();
  }

  /** Guess: children go first, then what was registered, newest first, and `onunload` comes last. */
  unload(): void {
    if (!this.#isLoaded) return;
    this.#isLoaded = false;
    for (const child of this.#children.splice(0).reverse()) child.unload();
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
    this.onunload();
  }

  onload(): unknown {
    return undefined;
  }

  onunload(): void {}

  addChild<T extends Api.Component>(child: T): T {
    this.#children.push(child);
    if (this.#isLoaded) child.load();
    return child;
  }

  removeChild<T extends Api.Component>(child: T): T {
    if (!this.#children.includes(child)) return child;
    this.#children = this.#children.filter((each) => each !== child);
    child.unload();
    return child;
  }

  register(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  registerEvent(ref: Api.EventRef): void {
    if (!(ref instanceof Subscription)) throw new TypeError('registerEvent needs the result of on().');
    this.register(() => ref.source.offref(ref));
  }

  registerDomEvent(
    target: EventTarget,
    type: string,
    callback: (event: never) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void {
    target.addEventListener(type, callback as EventListener, options);
    this.register(() => target.removeEventListener(type, callback as EventListener, options));
  }

  registerInterval(id: number): number {
    this.register(() => clearInterval(id));
    return id;
  }
}

export class MarkdownRenderChild extends Component implements Api.MarkdownRenderChild {
  constructor(public containerEl: HTMLElement) {
    super();
  }
}
