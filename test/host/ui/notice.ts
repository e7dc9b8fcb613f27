import type * as Api from 'obsidian';
import { Strict, type Modelled } from '../strict';

/** Every notice since the host started, including those that have gone from the screen. */
export const raisedNotices: Notice[] = [];

export class Notice extends Strict implements Modelled<Api.Notice> {
  containerEl = createDiv('notice');
  messageEl = this.containerEl.createDiv('notice-message');
  readonly #timer: ReturnType<typeof setTimeout> | undefined;

  /** A duration of 0 keeps it until it is clicked. The default is a guess. */
  constructor(message: string | DocumentFragment, duration = 5000) {
    super();
    this.setMessage(message);
    this.containerEl.addEventListener('click', () => this.hide());
    const holder = document.querySelector('.notice-container') ?? document.body.createDiv('notice-container');
    holder.append(this.containerEl);
    if (duration > 0) this.#timer = setTimeout(() => this.hide(), duration);
    raisedNotices.push(this);
  }

  setMessage(message: string | DocumentFragment): this {
    this.messageEl.setText(message);
    return this;
  }

  hide(): void {
    clearTimeout(this.#timer);
    this.containerEl.remove();
  }
}
