import { Notice, type Command } from 'obsidian';
import { unreviewedChangesTo } from '../core/app/changes/unreviewed-lines';
import { openDaily } from '../core/assistant/daily/operations';
import { findDeleted } from './changes/deleted-picker';
import { openReview } from './changes/open-review';
import { openDashboard } from './dashboard/dashboard-view';
import { addToLog } from './dialogs/log-entry-dialog';
import { rememberSomething } from './dialogs/memory-dialogs';
import { newJob } from './dialogs/new-job-dialog';
import { reviewNext, reviewRecords } from './dialogs/review/review-dialog';
import { goToRoute } from './dialogs/route-picker';
import { setUpVault } from './dialogs/setup-dialog';
import { tidyUp } from './dialogs/tidy-dialog';
import { openOverview } from './overview/overview-view';
import { setPaused } from './pause-switch';
import type { UiContext } from './ui-context';

/** Lists the palette's commands. Their ids are public, since people bind hotkeys to them. */
export function commandsFor(ui: UiContext): Command[] {
  const names = ui.t.plugin.commands;
  const checkHealth = () =>
    ui.attempt(() =>
      Promise.all([ui.monitor.refresh(), openDashboard(ui.app, 'health'), ui.scanForSecrets()]),
    );
  const reviewCurrent = (checking: boolean) => {
    const path = ui.app.workspace.getActiveFile()?.path;
    const { rows = [], sets = [] } = ui.monitor.snapshot.overview ?? {};
    const row = rows.find((each) => each.path === path);
    const [changed] = row || path === undefined ? [] : unreviewedChangesTo(sets, path);
    if (row && !checking) reviewRecords(ui, [row.id]);
    if (changed && !checking) openReview(ui, { set: changed.set.id, file: path });
    return (row ?? changed) !== undefined;
  };
  const showHistory = (checking: boolean) => {
    const path = ui.app.workspace.getActiveFile()?.path;
    if (path !== undefined && !checking) openReview(ui, { history: path });
    return path !== undefined;
  };
  const resume = (checking: boolean) => {
    const isPaused = ui.monitor.snapshot.control?.pause !== undefined;
    if (isPaused && !checking) setPaused(ui, false);
    return isPaused;
  };
  return [
    { id: 'open-dashboard', name: names.openDashboard, callback: () => openDashboard(ui.app) },
    { id: 'open-changes', name: names.openChanges, callback: () => openDashboard(ui.app, 'changes') },
    { id: 'open-jobs', name: names.openJobs, callback: () => openDashboard(ui.app, 'jobs') },
    { id: 'open-schedules', name: names.openSchedules, callback: () => openDashboard(ui.app, 'schedules') },
    { id: 'show-history', name: names.showHistory, checkCallback: showHistory },
    { id: 'restore-deleted', name: names.restoreDeleted, callback: () => findDeleted(ui) },
    { id: 'open-overview', name: ui.t.overview.command, callback: () => openOverview(ui.app) },
    { id: 'set-up', name: names.setUp, callback: () => setUpVault(ui) },
    { id: 'new-job', name: names.newJob, callback: () => newJob(ui) },
    { id: 'review-next', name: names.reviewNext, callback: () => reviewNext(ui) },
    { id: 'review-current', name: names.reviewCurrent, checkCallback: reviewCurrent },
    { id: 'check-health', name: names.checkHealth, callback: checkHealth },
    { id: 'add-log-entry', name: names.addLogEntry, callback: () => addToLog(ui) },
    { id: 'go-to-route', name: names.goToRoute, callback: () => goToRoute(ui) },
    { id: 'open-daily', name: names.openDaily, callback: () => ui.attempt(() => openToday(ui)) },
    { id: 'remember', name: ui.t.memory.remember, callback: () => rememberSomething(ui) },
    { id: 'tidy-up', name: ui.t.tidy.command, callback: () => tidyUp(ui) },
    { id: 'pause', name: names.pause, callback: () => setPaused(ui, true) },
    { id: 'resume', name: names.resume, checkCallback: resume },
  ];
}

/** Opens the same daily note that agents get, by the vault's time zone and the daily route. */
async function openToday(ui: UiContext): Promise<void> {
  const { path, remark } = await ui.perform(openDaily, {});
  ui.openNote(path);
  if (remark) new Notice(remark, 10_000);
}
