import { TEXT_FIELD } from './typed-text';

/** Makes letters press the dialog's buttons that name them, and keeps a held key from acting on what it brings up. */
export function listenForKeys(dialogEl: HTMLElement): void {
  let pressedOn: EventTarget | null = null;
  dialogEl.addEventListener('keydown', (event) => {
    if (!event.repeat) {
      pressedOn = event.target;
      pressByLetter(dialogEl, event);
    } else if (event.target !== pressedOn && event.key !== 'Tab') event.preventDefault();
  });
}

function pressByLetter(dialogEl: HTMLElement, event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, isComposing } = event;
  const isTyping = isComposing || dialogEl.doc.activeElement?.matches(`${TEXT_FIELD}, select`);
  if (ctrlKey || metaKey || altKey || isTyping || !/^[a-z]$/.test(key)) return;
  const button = dialogEl.querySelector<HTMLElement>(`button[aria-keyshortcuts="${key}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}
