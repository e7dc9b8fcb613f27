import { render, type ComponentChild } from 'preact';
import { DeskContext, type Desk } from './desk';

/** Draws into an element. Drawing again keeps what is unchanged, and with it scroll position and focus. */
export function mount(el: HTMLElement, desk: Desk, content: ComponentChild): void {
  render(<DeskContext.Provider value={desk}>{content}</DeskContext.Provider>, el);
}

export function unmount(el: HTMLElement): void {
  render(null, el);
}
