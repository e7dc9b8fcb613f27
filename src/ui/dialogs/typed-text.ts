type TextField = HTMLInputElement | HTMLTextAreaElement;

export const TEXT_FIELD = 'textarea, input:not([type=checkbox], [type=radio])';

/** Follows what the person types in a dialog, so that closing it does not lose that unasked. */
export class TypedText {
  /** The field that last had the focus. */
  lastField?: TextField;
  private readonly firstValues = new Map<TextField, string>();

  constructor(private readonly dialogEl: HTMLElement) {
    dialogEl.addEventListener('focusin', () => {
      const field = dialogEl.doc.activeElement as TextField | null;
      if (!field?.matches(TEXT_FIELD)) return;
      this.lastField = field;
      if (!this.firstValues.has(field)) this.firstValues.set(field, field.value);
    });
  }

  /** A form that holds typed text outside of its fields marks an element with `data-unsaved`. */
  get isUnsaved(): boolean {
    return (
      this.dialogEl.querySelector('[data-unsaved]') !== null ||
      [...this.firstValues].some(([field, value]) => field.isConnected && field.value !== value)
    );
  }
}
