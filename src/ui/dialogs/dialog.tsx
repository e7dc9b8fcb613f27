import { Modal } from 'obsidian';
import type { ComponentChild, ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { DecisionButton } from '../parts/decision-button';
import { Callout } from '../parts/messages';
import { mount, unmount, useUi, type UiContext } from '../ui-context';
import { listenForKeys } from './dialog-keys';
import { TypedText } from './typed-text';

export interface DialogHandle {
  /** Closes at once, for when the work is done or the person has cancelled it. */
  readonly close: () => void;
  /** Runs `then`, or else closes. If that would lose typed text, it asks first. */
  readonly leave: (then?: () => void) => void;
  readonly setTitle: (title: string) => void;
  /** Moves the focus to the dialog itself, for when the focused control is about to be removed. */
  readonly focus: () => void;
}

class Dialog extends Modal {
  private readonly typedText = new TypedText(this.contentEl);
  private readonly dialogHandle: DialogHandle = {
    close: () => super.close(),
    leave: (then = this.dialogHandle.close) => (this.typedText.isUnsaved ? this.askToDiscard(then) : then()),
    setTitle: (title) => void this.setTitle(title),
    focus: () => this.contentEl.focus({ preventScroll: true }),
  };

  constructor(
    private readonly ui: UiContext,
    private readonly drawContent: (dialog: DialogHandle) => ComponentChild,
  ) {
    super(ui.app);
  }

  override open(): void {
    super.open();
    // After `onOpen` Obsidian focuses the first control, where a stray Enter could confirm something.
    const first = this.contentEl.querySelector<HTMLElement>('[data-autofocus]');
    (first ?? this.contentEl).focus({ preventScroll: true });
  }

  /** Obsidian calls this for Escape, the close button and a click outside. */
  override close(): void {
    this.dialogHandle.leave();
  }

  override onOpen(): void {
    const { contentEl, ui, dialogHandle } = this;
    ui.dialogs.add(dialogHandle);
    contentEl.addClass('signoff', 'signoff-dialog');
    contentEl.tabIndex = -1;
    listenForKeys(contentEl);
    ignoreStrayClicks(this);
    keepFocusInside(contentEl);
    mount(contentEl, ui, this.drawContent(dialogHandle));
  }

  override onClose(): void {
    this.ui.dialogs.delete(this.dialogHandle);
    unmount(this.contentEl);
    this.ui.repeats.holdAll();
  }

  private askToDiscard(discard: () => void): void {
    const words = this.ui.t.dialogs.unsaved;
    // The focus comes back to where it is now. Outside a text box, typing on would press the dialog's keys.
    this.dialogHandle.focus();
    this.typedText.lastField?.focus({ preventScroll: true });
    openDialog(this.ui, words.title, (question) => (
      <DialogButtons error="">
        <DecisionButton
          class="mod-warning"
          onClick={() => {
            question.close();
            discard();
          }}
        >
          {words.discard}
        </DecisionButton>
        <button type="button" data-autofocus onClick={question.close}>
          {words.keep}
        </button>
      </DialogButtons>
    ));
  }
}

/**
 * The rest of a double-click that opened a dialog would tick a box in it. One that opened or shrank it would land
 * outside, and close it.
 */
function ignoreStrayClicks({ containerEl, modalEl }: Modal): void {
  let isOpening = true;
  const onMouse = (event: MouseEvent) => {
    const isRepeat = event.detail > 1;
    isOpening &&= isRepeat;
    if (!isRepeat || (!isOpening && event.composedPath().includes(modalEl))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['mousedown', 'click'] as const)
    containerEl.addEventListener(type, onMouse, { capture: true });
}

/** A button that its own click disables or removes would drop the focus behind the dialog, and the keys with it. */
function keepFocusInside(contentEl: HTMLElement): void {
  const check = () => {
    const { activeElement, body } = contentEl.doc;
    if (activeElement === body || activeElement?.matches(':disabled'))
      contentEl.focus({ preventScroll: true });
  };
  // Preact redraws in a microtask, which the click has queued by the time that it bubbles up here.
  contentEl.addEventListener('click', () => queueMicrotask(check));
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
  readonly disabled?: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

/** A dialog's button that decides nothing, and that a letter presses too. The stylesheet shows the letter. */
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
      <DecisionButton
        class="mod-cta"
        subject={label}
        disabled={disabled || isBusy}
        onClick={() => submit(() => work().then(dialog.close))}
      >
        {label}
      </DecisionButton>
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
