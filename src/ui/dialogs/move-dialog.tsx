import { moveToScratch } from '../../core/health/fixes/move-stray';
import { scratchFolder } from '../../core/health/rules/stray-file';
import type { Desk } from '../desk';
import { ConfirmButtons, openDialog } from './dialog';

export function confirmMove(desk: Desk, path: string): void {
  const words = desk.t.audit;
  const { control } = desk.monitor.snapshot;
  openDialog(desk, words.moveToScratch, (dialog) => (
    <>
      <p>{words.moveHint(path, (control && scratchFolder(control)) ?? '')}</p>
      <ConfirmButtons dialog={dialog} label={words.move} work={() => desk.perform(moveToScratch, { path })} />
    </>
  ));
}
