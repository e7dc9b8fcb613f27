import type * as Api from 'obsidian';
import type { App } from '../app';
import { FuzzySuggestModal } from '../ui/suggest-modal';

export function isAvailable(command: Api.Command): boolean {
  return command.checkCallback ? command.checkCallback(true) === true : true;
}

export function execute(command: Api.Command): unknown {
  return command.checkCallback ? command.checkCallback(false) : command.callback?.();
}

export class CommandPalette extends FuzzySuggestModal<Api.Command> {
  readonly #commands: Api.Command[];

  constructor(app: App) {
    super(app);
    this.#commands = [...app.commands.values()]
      .filter(isAvailable)
      .sort((a, b) => a.name.localeCompare(b.name));
    this.emptyStateText = 'No commands found.';
    this.setPlaceholder('Select a command...');
  }

  getItems(): Api.Command[] {
    return this.#commands;
  }

  getItemText(command: Api.Command): string {
    return command.name;
  }

  onChooseItem(command: Api.Command): void {
    execute(command);
  }
}
