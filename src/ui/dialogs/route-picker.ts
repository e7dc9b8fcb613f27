import { FuzzySuggestModal, Notice, type App } from 'obsidian';
import { openContext } from '../../core/app/perform';
import { isMarkdown } from '../../core/base/vault/paths';
import type { Route } from '../../core/vault/config/route';
import { resolveTarget } from '../../core/vault/config/target';
import type { Desk } from '../desk';
import { openFile } from '../parts/file-link';

interface Option {
  readonly text: string;
  readonly choose: () => void;
}

class Picker extends FuzzySuggestModal<Option> {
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

export function goToRoute(desk: Desk): void {
  const words = desk.t.dialogs.routes;
  const options = (desk.monitor.snapshot.control?.routes ?? []).map((route) => ({
    text: words.option(route.name, route.path),
    choose: () => desk.attempt(() => openRoute(desk, route)),
  }));
  if (options.length > 0) new Picker(desk.app, words.pickRoute, options).open();
  else new Notice(words.none);
}

/** There is no public way to reveal a folder, so a folder's notes are offered instead, the latest first. */
async function openRoute(desk: Desk, route: Route): Promise<void> {
  const words = desk.t.dialogs.routes;
  const path = resolveTarget(await openContext(desk.session), route.name);
  if (desk.exists(path)) return openFile(desk, path);

  const modifiedAt = (note: string) => desk.app.vault.getFileByPath(note)?.stat.mtime ?? 0;
  const options = (await desk.session.files.list(route.path)).files
    .filter(isMarkdown)
    .sort((a, b) => modifiedAt(b) - modifiedAt(a))
    .map((note) => ({
      text: note.slice(route.path ? route.path.length + 1 : 0, -'.md'.length),
      choose: () => desk.openNote(note),
    }));
  if (options.length > 0) new Picker(desk.app, words.pickNote(route.name), options).open();
  else new Notice(words.emptyRoute(route.path));
}
