import { Notice, type App } from 'obsidian';
import { openContext } from '../../core/app/perform';
import { isMarkdown } from '../../core/base/paths';
import type { Route } from '../../core/vault/config/route';
import { resolveTarget } from '../../core/vault/config/target';
import { openFile } from '../parts/file-link';
import type { UiContext } from '../ui-context';
import { Picker } from './picker';

interface Option {
  readonly text: string;
  readonly choose: () => void;
}

class OptionPicker extends Picker<Option> {
  constructor(
    app: App,
    placeholder: string,
    private readonly pickerOptions: Option[],
  ) {
    super(app);
    this.setPlaceholder(placeholder);
  }

  getItems(): Option[] {
    return this.pickerOptions;
  }

  getItemText(option: Option): string {
    return option.text;
  }

  onChooseItem(option: Option): void {
    option.choose();
  }
}

export function goToRoute(ui: UiContext): void {
  const words = ui.t.dialogs.routes;
  const options = (ui.monitor.snapshot.control?.routes ?? []).map((route) => ({
    text: words.option(route.name, route.path),
    choose: () => ui.attempt(() => openRoute(ui, route)),
  }));
  if (options.length > 0) new OptionPicker(ui.app, words.pickRoute, options).open();
  else new Notice(words.none);
}

/** There is no public way to reveal a folder, so a folder's notes are offered instead, the latest first. */
async function openRoute(ui: UiContext, route: Route): Promise<void> {
  const words = ui.t.dialogs.routes;
  const path = resolveTarget(await openContext(ui.session), route.name);
  if (ui.exists(path)) return openFile(ui, path);

  const modifiedAt = (note: string) => ui.app.vault.getFileByPath(note)?.stat.mtime ?? 0;
  const options = (await ui.session.files.list(route.path)).files
    .filter(isMarkdown)
    .sort((a, b) => modifiedAt(b) - modifiedAt(a))
    .map((note) => ({
      text: note.slice(route.path ? route.path.length + 1 : 0, -'.md'.length),
      choose: () => ui.openNote(note),
    }));
  if (options.length > 0) new OptionPicker(ui.app, words.pickNote(route.name), options).open();
  else new Notice(words.emptyRoute(route.path));
}
