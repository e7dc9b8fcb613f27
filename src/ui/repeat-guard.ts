/** Longer than the gap in a double tap or a doubled key press, and shorter than it takes to read anything. */
export const REPEAT_DELAY = 400;

/**
 * Keeps the repeat of a click or key from deciding something that has just appeared. A double-click and a held key say
 * that they are repeats. A double tap and a quick second press do not, so a control also waits for a moment whenever
 * it has come before the person anew. While it waits it is `aria-disabled`, which unlike `disabled` keeps the focus.
 */
export class RepeatGuard {
  /** The controls on screen that decide something, each with the timer that ends its wait. */
  private readonly controls = new Map<HTMLElement, number | undefined>();

  /** `delay` is in milliseconds. */
  constructor(private readonly delay: number) {}

  /** Guards a control. Returns the function that stops it. */
  watch(control: HTMLElement): () => void {
    const onClick = (event: MouseEvent) => {
      if (event.detail > 1 || control.hasAttribute('aria-disabled')) event.stopImmediatePropagation();
    };
    // The click that a held key makes does not say that it is a repeat, so it is stopped at the key.
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.repeat && ['Enter', ' '].includes(event.key)) event.preventDefault();
    };
    control.addEventListener('click', onClick, { capture: true });
    control.addEventListener('keydown', onKeyDown);
    this.controls.set(control, undefined);
    return () => {
      control.removeEventListener('click', onClick, { capture: true });
      control.removeEventListener('keydown', onKeyDown);
      this.release(control);
      this.controls.delete(control);
    };
  }

  hold(control: HTMLElement): void {
    if (this.delay === 0) return;
    this.release(control);
    control.setAttribute('aria-disabled', 'true');
    this.controls.set(
      control,
      window.setTimeout(() => this.release(control), this.delay),
    );
  }

  /** For when a dialog or a menu closes, and uncovers whatever lies under the pointer. */
  holdAll(): void {
    for (const control of this.controls.keys()) this.hold(control);
  }

  private release(control: HTMLElement): void {
    window.clearTimeout(this.controls.get(control));
    control.removeAttribute('aria-disabled');
  }
}
