import { Notice } from 'obsidian';
import { titleOf } from '../../core/base/vault/paths';
import { archiveNote } from '../../core/health/fixes/archive';
import { routeNamed } from '../../core/vault/config/route';
import type { Desk } from '../desk';
import { ConfirmButtons, openDialog } from './dialog';

export function confirmArchive(desk: Desk, path: string): void {
  const words = desk.t.dialogs.archive;
  const folder = routeNamed(desk.monitor.snapshot.control?.routes ?? [], 'archive')?.path;
  const archive = async () => new Notice(words.done((await desk.perform(archiveNote, { path })).path));
  openDialog(desk, words.title(titleOf(path)), (dialog) => (
    <>
      <p>{folder ? words.explanation(path, folder) : words.noRoute}</p>
      <ConfirmButtons dialog={dialog} label={words.confirm} disabled={!folder} work={archive} />
    </>
  ));
}
