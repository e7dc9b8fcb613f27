import { Keymap } from 'obsidian';
import { openContext } from '../core/app/perform';
import { getRecord } from '../core/records/load-records';
import { sectionLineOf } from '../core/review/proposals/month-note';
import type { UiContext } from './ui-context';

/** Opens a record wherever it is now. For a proposal that was rolled up, that is its section of a month note. */
export function openRecord(ui: UiContext, id: string, event?: MouseEvent): void {
  ui.attempt(async () => {
    const record = await getRecord(await openContext(ui.session), id);
    const file = ui.app.vault.getFileByPath(record.path);
    const line = file ? sectionLineOf(await ui.app.vault.cachedRead(file), record.id) : undefined;
    if (!file || line === undefined) return ui.openNote(record.path, event);
    await ui.app.workspace.getLeaf(Keymap.isModEvent(event)).openFile(file, { eState: { line } });
  });
}
