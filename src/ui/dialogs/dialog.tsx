import { Modal } from 'obsidian';
import type { ComponentChild, ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Callout } from '../parts/messages';
import { mount, unmount, useUi, type UiContext } from '../ui-context';

export interface DialogHandle {
  readonly close: () => void;
  readonly setTitle: (title: string) => void;
  /** Moves the focus to the dialog itself, for when the focused control is about to be removed. */
  readonly focus: () => void;
}

class Dialog extends Modal {
  constructor(
    private readonly ui: UiContext,
    private readonly drawContent: (dialog: DialogHandle) => ComponentChild,
  ) {
    super(ui.app);
  }

  override onOpen(): void {
    const { contentEl, ui } = this;
    ui.dialogs.add(this);
    contentEl.addClass('signoff', 'signoff-dialog');
    const handle: DialogHandle = {
      close: () => this.close(),
      setTitle: (title) => void this.setTitle(title),
      focus: () => contentEl.focus({ preventScroll: true }),
    };
    mount(contentEl, ui, this.drawContent(handle));
    contentEl.addEventListener('keydown', (event) => pressByLetter(contentEl, event));
    // Left to itself Obsidian focuses the first control, where a stray Enter could approve something.
    contentEl.tabIndex = -1;
    (contentEl.querySelector<HTMLElement>('[data-autofocus]') ?? contentEl).focus({ preventScroll: true });
  }

  override onClose(): void {
    this.ui.dialogs.delete(this);
    unmount(this.contentEl);
  }
}

/**
 * Presses the button that has this key's letter. Typing in a field does not count, nor does a key that is held down,
 * which would run through a whole queue.
 */
function pressByLetter(dialogEl: HTMLElement, event: KeyboardEvent): void {
  const { key, repeat, ctrlKey, metaKey, altKey, isComposing } = event;
  const isTyping = isComposing || dialogEl.doc.activeElement?.matches('textarea, input, select');
  if (repeat || ctrlKey || metaKey || altKey || isTyping || !/^[a-z]$/.test(key)) return;
  const button = dialogEl.querySelector<HTMLElement>(`button[aria-keyshortcuts="${key}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}

export function openDialog(
  ui: UiContext,
  title: string,
  draw: (dialog: DialogHandle) => ComponentChild,
): void {
  new Dialog(ui, draw).setTitle(title).open();
}

/** Runs a dialog's work once at a time. A failure stays on screen, and so does what was typed. */
export function useSubmit() {
  const ui = useUi();
  const [state, setState] = useState({ isBusy: false, error: '' });
  const submit = (work: () => Promise<unknown>) => {
    if (state.isBusy) return;
    setState({ isBusy: true, error: '' });
    work().then(
      () => setState({ isBusy: false, error: '' }),
      (error: unknown) => setState({ isBusy: false, error: ui.explain(error) }),
    );
  };
  return { ...state, submit };
}

export function DialogButtons({ error, children }: { error: string; children: ComponentChildren }) {
  return (
    <div class="signoff-dialog-foot">
      {error && <Callout tone="error">{error}</Callout>}
      <div class="modal-button-container">{children}</div>
    </div>
  );
}

interface KeyButtonProps {
  readonly letter?: string;
  readonly class?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

/** A dialog's button that a letter presses too. The stylesheet shows the letter. */
export function KeyButton({ letter, children, ...attributes }: KeyButtonProps) {
  return (
    <button type="button" aria-keyshortcuts={letter} {...attributes}>
      {children}
    </button>
  );
}

interface ConfirmProps {
  readonly dialog: DialogHandle;
  readonly label: string;
  readonly disabled?: boolean;
  readonly work: () => Promise<unknown>;
}

/** The usual ending of a dialog: do the work and close, or cancel. */
export function ConfirmButtons({ dialog, label, disabled = false, work }: ConfirmProps) {
  const { t } = useUi();
  const { isBusy, error, submit } = useSubmit();
  return (
    <DialogButtons error={error}>
      <button
        type="button"
        class="mod-cta"
        disabled={disabled || isBusy}
        onClick={() => submit(() => work().then(dialog.close))}
      >
        {label}
      </button>
      <button type="button" onClick={dialog.close}>
        {t.dialogs.cancel}
      </button>
    </DialogButtons>
  );
}

export function CloseButton({ dialog, error = '' }: { dialog: DialogHandle; error?: string }) {
  return (
    <DialogButtons error={error}>
      <button type="button" onClick={dialog.close}>
        {useUi().t.dialogs.close}
      </button>
    </DialogButtons>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="signoff-field">
      <span class="signoff-label">{label}</span>
      {children}
    </label>
  );
}
