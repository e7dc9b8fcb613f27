import type { App } from '../app';
import { Modal } from './modal';

/** One of the app's own questions. Gives the label that was pressed, or nothing if the dialog was closed. */
export function ask(app: App, title: string, lines: string[], labels: string[]): Promise<string | undefined> {
  const modal = new Modal(app).setTitle(title);
  for (const text of lines) modal.contentEl.createEl('p', { text });
  const buttons = modal.modalEl.createDiv('modal-button-container');
  return new Promise((resolve) => {
    for (const text of labels) {
      buttons.createEl('button', { text }).addEventListener('click', () => {
        resolve(text);
        modal.close();
      });
    }
    modal.onClose = () => resolve(undefined);
    modal.open();
  });
}
