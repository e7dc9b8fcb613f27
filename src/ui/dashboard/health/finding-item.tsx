import { Menu, Notice } from 'obsidian';
import type { RenderableProps } from 'preact';
import { acceptChanges } from '../../../core/app/changes/decisions';
import { pointLinks } from '../../../core/app/changes/repair-links';
import { titleOf } from '../../../core/base/paths';
import { shorten } from '../../../core/base/text/inert';
import type { Fix, HealthFinding } from '../../../core/health/finding';
import { archiveNote } from '../../../core/health/fixes/archive';
import { dismissFinding, restoreFinding } from '../../../core/health/fixes/dismiss';
import { moveToScratch } from '../../../core/health/fixes/move-stray';
import { repointRoute } from '../../../core/health/fixes/repoint-route';
import { verifyNote } from '../../../core/health/fixes/verify-note';
import type { Row } from '../../../core/health/rows';
import { scratchFolder } from '../../../core/health/rules/stray-file';
import { setAllowedPaths } from '../../../core/monitoring/schedules/operations';
import { routeNamed } from '../../../core/vault/config/route';
import { ConfirmButtons, openDialog } from '../../dialogs/dialog';
import { DecisionButton } from '../../parts/decision-button';
import { FileItem } from '../../parts/file-item';
import { openFile } from '../../parts/file-link';
import { IconButton } from '../../parts/icon';
import { useUi, type UiContext } from '../../ui-context';

interface Action {
  readonly label: string;
  readonly icon: string;
  readonly run: () => void;
}

export function FindingItem({ finding, children }: RenderableProps<{ finding: HealthFinding }>) {
  const ui = useUi();
  const words = ui.t.dashboard.health;
  const { path, fixes } = finding;
  const actions = fixes.map((fix) => actionFor(ui, finding, fix));
  const open = { label: words.open, icon: 'file-text', run: () => openFile(ui, path) };
  const showMenu = (event: MouseEvent) => showFindingMenu(ui, event, [finding], [open, ...actions]);
  // Archiving stays in the menu: a button for it on each of a thousand orphans would read as advice.
  const shown = actions.filter((_, at) => fixes[at]?.kind !== 'archive');
  return (
    <FileItem
      about={finding}
      corner={<IconButton icon="more-horizontal" label={words.nextSteps} onClick={showMenu} />}
    >
      {children}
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

/** Offers the actions, and to snooze or ignore the whole row. */
export function showFindingMenu(
  ui: UiContext,
  event: MouseEvent,
  [first, ...others]: Row,
  actions: readonly Action[],
): void {
  const words = ui.t.dashboard.health;
  const { snoozeDays } = ui.settings();
  const idOf = ({ rule, path, subject }: HealthFinding) => ({ rule, path, subject });
  const dismiss = (days?: number) => () =>
    ui.attempt(() => ui.perform(dismissFinding, { ...idOf(first), others: others.map(idOf), days }));
  const menu = new Menu();
  menu.onHide(() => ui.repeats.holdAll());
  for (const { label, icon, run } of [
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
}

/** Repairs those of the findings that are links with a clear target. Without any, it draws nothing. */
export function RepairButton({ findings }: { findings: readonly HealthFinding[] }) {
  const ui = useUi();
  const count = repairsOf(findings).length;
  if (count === 0) return null;
  return (
    <DecisionButton subject={count} onClick={() => repair(ui, findings)}>
      {ui.t.reviewTab.repair(count)}
    </DecisionButton>
  );
}

export function repairsOf(findings: readonly HealthFinding[]) {
  return findings
    .filter(({ fixes }) => fixes.some(({ kind }) => kind === 'relink'))
    .flatMap(({ path, subject = '', fixes }) =>
      fixes.flatMap((fix) => (fix.kind === 'relink' ? { source: path, target: subject, to: fix.path } : [])),
    );
}

function repair(ui: UiContext, findings: readonly HealthFinding[]): void {
  ui.attempt(async () => {
    // The repair takes a snapshot, which must not meet the person's last edits unexplained.
    await ui.recorder.flush();
    const { repaired } = await ui.perform(pointLinks, { links: repairsOf(findings) });
    new Notice(ui.t.history.repaired(repaired));
  });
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

function actionFor(ui: UiContext, finding: HealthFinding, fix: Fix): Action {
  const { rule, path } = finding;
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
    case 'relink':
      return { label: ui.t.reviewTab.repair(1), icon: 'link', run: () => repair(ui, [finding]) };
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
