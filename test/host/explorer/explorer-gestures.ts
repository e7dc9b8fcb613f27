import type { App } from '../app';
import { click, clickLabelled, enterInField, sendMouse, strike } from '../ui/gestures';
import { ExplorerView } from './explorer-view';

/** What a person does in the file tree, for tests. Each waits for the app, but for no dialog's answer. */
export class ExplorerGestures {
  constructor(private readonly app: App) {}

  /** Opens the sidebar and the folders above the path, and gives its row. `/` is the tree itself. */
  async reveal(path: string): Promise<HTMLElement> {
    const { layout, vault } = this.app;
    const view: unknown = (await layout.showFiles()).view;
    const file = vault.getAbstractFileByPath(path);
    if (!file || !(view instanceof ExplorerView)) throw new Error(`The file tree has nothing at ${path}.`);
    return view.reveal(file);
  }

  async open(path: string): Promise<void> {
    click(await this.reveal(path));
    await this.app.activity.idle();
  }

  /** A right click, and then a click on an item of the menu. */
  async choose(path: string, title: string): Promise<void> {
    sendMouse(await this.reveal(path), 'pointerdown', 'contextmenu');
    clickLabelled('.menu-item', title);
    await this.app.activity.idle();
  }

  /** F2, the new name without its extension, and Enter. */
  async rename(path: string, title: string): Promise<void> {
    const row = await this.reveal(path);
    row.focus();
    strike(row, 'F2');
    enterInField(row.firstElementChild as HTMLElement, title);
    await this.app.activity.idle();
  }

  async drag(path: string, folder: string): Promise<void> {
    const [row, target] = [await this.reveal(path), await this.reveal(folder)];
    sendMouse(row, 'pointerdown', 'dragstart');
    sendMouse(target, 'dragover', 'drop');
    sendMouse(row, 'dragend');
    await this.app.activity.idle();
  }
}
