import type { ObsidianProtocolData } from 'obsidian';
import { openDashboard } from '../dashboard/dashboard-view';
import { reviewRecords } from '../dialogs/review/review-dialog';
import type { UiContext } from '../ui-context';
import { openReview } from './open-review';

/** Opens what a link from a chat names. Anyone can write such a link, so it only ever shows something. */
export function followLink(ui: UiContext, { record, set, note, hash }: ObsidianProtocolData): void {
  ui.app.workspace.onLayoutReady(() => {
    if (record) reviewRecords(ui, [record]);
    else if (set) openReview(ui, { set, file: note, hash });
    else ui.attempt(() => openDashboard(ui.app, 'inbox'));
  });
}
