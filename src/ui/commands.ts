import { Notice, type Command } from 'obsidian';
import { openDaily } from '../core/assistant/daily/operations';
import { openDashboard } from './dashboard/dashboard-view';
import type { Desk } from './desk';
import { addToLog } from './dialogs/log-entry-dialog';
import { rememberSomething } from './dialogs/memory-dialogs';
import { newJob } from './dialogs/new-job-dialog';
import { reviewNext, reviewRecords } from './dialogs/review-dialog';
import { goToRoute } from './dialogs/route-picker';
import { setUpVault } from './dialogs/setup-dialog';
import { tidyUp } from './dialogs/tidy-dialog';
import { openOverview } from './overview/overview-view';
import { setPaused } from './pause-switch';

/** The ids are public: people bind hotkeys to them. */
export function commandsFor(desk: Desk): Command[] {
  const names = desk.t.plugin.commands;
  const checkHealth = () =>
    desk.attempt(() =>
      Promise.all([desk.monitor.refresh(), openDashboard(desk.app, 'health'), desk.scanForSecrets()]),
    );
  const reviewCurrent = (checking: boolean) => {
    const path = desk.app.workspace.getActiveFile()?.path;
    const row = desk.monitor.snapshot.overview?.rows.find((each) => each.path === path);
    if (row && !checking) reviewRecords(desk, [row.id]);
    return row !== undefined;
  };
  const resume = (checking: boolean) => {
    const isPaused = desk.monitor.snapshot.control?.pause !== undefined;
    if (isPaused && !checking) setPaused(desk, false);
    return isPaused;
  };
  return [
    { id: 'open-dashboard', name: names.openDashboard, callback: () => openDashboard(desk.app) },
    { id: 'open-overview', name: desk.t.overview.command, callback: () => openOverview(desk.app) },
    { id: 'set-up', name: names.setUp, callback: () => setUpVault(desk) },
    { id: 'new-job', name: names.newJob, callback: () => newJob(desk) },
    { id: 'review-next', name: names.reviewNext, callback: () => reviewNext(desk) },
    { id: 'review-current', name: names.reviewCurrent, checkCallback: reviewCurrent },
    { id: 'check-health', name: names.checkHealth, callback: checkHealth },
    { id: 'add-log-entry', name: names.addLogEntry, callback: () => addToLog(desk) },
    { id: 'go-to-route', name: names.goToRoute, callback: () => goToRoute(desk) },
    { id: 'open-daily', name: names.openDaily, callback: () => desk.attempt(() => openToday(desk)) },
    { id: 'remember', name: desk.t.memory.remember, callback: () => rememberSomething(desk) },
    { id: 'tidy-up', name: desk.t.tidy.command, callback: () => tidyUp(desk) },
    { id: 'pause', name: names.pause, callback: () => setPaused(desk, true) },
    { id: 'resume', name: names.resume, checkCallback: resume },
  ];
}

/** The same note that agents get: by the vault's time zone and the daily route. */
async function openToday(desk: Desk): Promise<void> {
  const { outcome, path, message, remark } = await desk.perform(openDaily, {});
  if (outcome === 'written') desk.openNote(path);
  if (outcome !== 'written' || remark) new Notice(remark ?? message, 10_000);
}
