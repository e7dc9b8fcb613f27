/** Guess: what is typed in a field counts when it is left, which Enter does, and not at each key. Escape takes it back. */
export function onEntered(el: HTMLElement, commit: (text: string) => void): void {
  const read = () => (el.instanceOf(HTMLInputElement) ? el.value : el.getText());
  let before = read();
  el.addEventListener('focus', () => (before = read()));
  el.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    if (event.key === 'Escape') fill(el, before);
    event.preventDefault();
    el.blur();
  });
  el.addEventListener('blur', () => {
    if (read() !== before) commit((before = read()));
  });
}

export function fill(el: HTMLElement, text: string): void {
  if (el.instanceOf(HTMLInputElement)) el.value = text;
  else el.setText(text);
}
