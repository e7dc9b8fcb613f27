import { Menu, Notice } from 'obsidian';
import { acceptChanges } from '../../../core/app/changes/decisions';
import { titleOf } from '../../../core/base/paths';
import { shorten } from '../../../core/base/text/inert';
import type { Fix, HealthFinding } from '../../../core/health/finding';
import { archiveNote } from '../../../core/health/fixes/archive';
import { dismissFinding, restoreFinding } from '../../../core/health/fixes/dismiss';
import { moveToScratch } from '../../../core/health/fixes/move-stray';
import { repointRoute } from '../../../core/health/fixes/repoint-route';
import { verifyNote } from '../../../core/health/fixes/verify-note';
import { scratchFolder } from '../../../core/health/rules/stray-file';

import { setAllowedPaths } from '../../../core/monitoring/schedules/operations';
import { routeNamed } from '../../../core/vault/config/route';
import { ConfirmButtons, openDialog } from '../../dialogs/dialog';
import { DecisionButton } from '../../parts/decision-button';
import { FileItem } from '../../parts/file-item';
import { openFile } from '../../parts/file-link';
import { IconButton } from '../../parts/icon';
import { useUi, type UiContext } from '../../ui-context';

export function FindingItem({ finding }: { finding: HealthFinding }) {
  const ui = useUi();
  const words = ui.t.dashboard.health;
  const { rule, path, subject, fixes } = finding;
  const actions = fixes.map((fix) => actionFor(ui, finding, fix));

  const showMenu = (event: MouseEvent) => {
    const { snoozeDays } = ui.settings();
    const dismiss = (days?: number) => () =>
      ui.attempt(() => ui.perform(dismissFinding, { rule, path, subject, days }));
    const menu = new Menu();
    menu.onHide(() => ui.repeats.holdAll());
    for (const { label, icon, run } of [
      { label: words.open, icon: 'file-text', run: () => openFile(ui, path) },
      ...actions,
      { label: words.snooze(snoozeDays), icon: 'alarm-clock', run: dismiss(snoozeDays) },
      { label: words.ignore, icon: 'eye-off', run: dismiss() },
    ]) {
      menu.addItem((item) => item.setTitle(label).setIcon(icon).onClick(run));
    }
    // The menu opens under the button, since a key press has no pointer position.
    const button = event.currentTarget as HTMLElement;
    const { left, bottom } = button.getBoundingClientRect();
    menu.showAtPosition({ x: left, y: bottom }, button.doc);
  };

  // Archiving stays in the menu: a button for it on each of a thousand orphans would read as advice.
  const shown = actions.filter((_, at) => fixes[at]?.kind !== 'archive');
  return (
    <FileItem
      about={finding}
      corner={<IconButton icon="more-horizontal" label={words.nextSteps} onClick={showMenu} />}
    >
      {shown.length > 0 && (
        <div class="signoff-actions">
          {shown.map(({ label, run }) => (
            <DecisionButton key={label} onClick={run}>
              {label}
            </DecisionButton>
          ))}
        </div>
      )}
    </FileItem>
  );
}

export function DismissedItem({ finding }: { finding: HealthFinding & { until?: string } }) {
  const ui = useUi();
  const words = ui.t.dashboard.health;
  const { rule, path, subject, until } = finding;
  return (
    <FileItem about={finding}>
      <div class="signoff-actions">
        <DecisionButton onClick={() => ui.attempt(() => ui.perform(restoreFinding, { rule, path, subject }))}>
          {words.showAgain}
        </DecisionButton>
        <span class="signoff-byline">{until ? words.snoozedUntil(until) : words.ignored}</span>
      </div>
    </FileItem>
  );
}

function actionFor(
  ui: UiContext,
  { rule, path }: HealthFinding,
  fix: Fix,
): { label: string; icon: string; run: () => void } {
  const words = ui.t.dashboard.health;
  switch (fix.kind) {
    case 'verify':
      return {
        label: words.stillValid,
        icon: 'check',
        run: () => ui.attempt(() => ui.perform(verifyNote, { path })),
      };
    case 'archive':
      return { label: words.archive, icon: 'archive', run: () => confirmArchive(ui, path) };
    case 'move-to-scratch':
      return { label: ui.t.audit.moveToScratch, icon: 'folder-input', run: () => confirmMove(ui, path) };
    case 'accept':
      return {
        label: ui.t.history.keep,
        icon: 'check',
        run: () => ui.attempt(() => ui.perform(acceptChanges, { changes: [{ path, ...fix }] })),
      };
    case 'set-allowed-paths':
      return {
        label: ui.t.scheduleView.rules.bound,
        icon: 'fence',
        run: () => ui.attempt(() => ui.perform(setAllowedPaths, { ...fix, writes: [...fix.writes] })),
      };
    case 'open':
      return {
        label:
          rule === 'sync-conflict' ? words.openOriginal : words.openOther(shorten(titleOf(fix.path), 28)),
        icon: 'arrow-right',
        run: () => openFile(ui, fix.path),
      };
    case 'repoint':
      return {
        label: words.repoint,
        icon: 'signpost',
        run: () => ui.attempt(() => ui.perform(repointRoute, fix)),
      };
  }
}

function confirmArchive(ui: UiContext, path: string): void {
  const words = ui.t.dialogs.archive;
  const folder = routeNamed(ui.monitor.snapshot.control?.routes ?? [], 'archive')?.path;
  const archive = async () => new Notice(words.done((await ui.perform(archiveNote, { path })).path));
  openDialog(ui, words.title(titleOf(path)), (dialog) => (
    <>
      <p>{folder ? words.explanation(path, folder) : words.noRoute}</p>
      <ConfirmButtons dialog={dialog} label={words.confirm} disabled={!folder} work={archive} />
    </>
  ));
}

function confirmMove(ui: UiContext, path: string): void {
  const words = ui.t.audit;
  const { control } = ui.monitor.snapshot;
  openDialog(ui, words.moveToScratch, (dialog) => (
    <>
      <p>{words.moveHint(path, (control && scratchFolder(control)) ?? '')}</p>
      <ConfirmButtons dialog={dialog} label={words.move} work={() => ui.perform(moveToScratch, { path })} />
    </>
  ));
}
