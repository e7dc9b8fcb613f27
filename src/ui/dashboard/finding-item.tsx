import { Menu } from 'obsidian';
import { shorten } from '../../core/base/text/inert';
import { titleOf } from '../../core/base/vault/paths';
import type { Finding, Fix } from '../../core/health/finding';
import { dismissFinding, restoreFinding } from '../../core/health/fixes/dismiss';
import { repointRoute } from '../../core/health/fixes/repoint-route';
import { verifyNote } from '../../core/health/fixes/verify-note';
import { acceptChanges } from '../../core/monitoring/audit/accept';
import { setAllowedPaths } from '../../core/monitoring/schedules/operations';
import { useDesk, type Desk } from '../desk';
import { confirmArchive } from '../dialogs/archive-dialog';
import { confirmMove } from '../dialogs/move-dialog';
import { FileItem } from '../parts/file-item';
import { openFile } from '../parts/file-link';
import { IconButton } from '../parts/icon';

export function FindingItem({ finding }: { finding: Finding }) {
  const desk = useDesk();
  const words = desk.t.dashboard.health;
  const { rule, path, subject, fixes } = finding;
  const steps = fixes.map((fix) => stepFor(desk, path, fix));

  const showMenu = (event: MouseEvent) => {
    const { snoozeDays } = desk.settings();
    const dismiss = (days?: number) => () =>
      desk.attempt(() => desk.perform(dismissFinding, { rule, path, subject, days }));
    const menu = new Menu();
    for (const { label, icon, run } of [
      { label: words.open, icon: 'file-text', run: () => openFile(desk, path) },
      ...steps,
      { label: words.snooze(snoozeDays), icon: 'alarm-clock', run: dismiss(snoozeDays) },
      { label: words.ignore, icon: 'eye-off', run: dismiss() },
    ]) {
      menu.addItem((item) => item.setTitle(label).setIcon(icon).onClick(run));
    }
    // Under the button rather than at the pointer, which a key press does not have.
    const button = event.currentTarget as HTMLElement;
    const { left, bottom } = button.getBoundingClientRect();
    menu.showAtPosition({ x: left, y: bottom }, button.doc);
  };

  // Archiving stays in the menu: a button for it on each of a thousand orphans would read as advice.
  const shown = steps.filter((_, at) => fixes[at]?.kind !== 'archive');
  return (
    <FileItem
      about={finding}
      corner={<IconButton icon="more-horizontal" label={words.nextSteps} onClick={showMenu} />}
    >
      {shown.length > 0 && (
        <div class="signoff-actions">
          {shown.map(({ label, run }) => (
            <button key={label} type="button" onClick={run}>
              {label}
            </button>
          ))}
        </div>
      )}
    </FileItem>
  );
}

export function DismissedItem({ finding }: { finding: Finding & { until?: string } }) {
  const desk = useDesk();
  const words = desk.t.dashboard.health;
  const { rule, path, subject, until } = finding;
  return (
    <FileItem about={finding}>
      <div class="signoff-actions">
        <button
          type="button"
          onClick={() => desk.attempt(() => desk.perform(restoreFinding, { rule, path, subject }))}
        >
          {words.showAgain}
        </button>
        <span class="signoff-byline">{until ? words.snoozedUntil(until) : words.ignored}</span>
      </div>
    </FileItem>
  );
}

function stepFor(desk: Desk, path: string, fix: Fix): { label: string; icon: string; run: () => void } {
  const words = desk.t.dashboard.health;
  switch (fix.kind) {
    case 'verify':
      return {
        label: words.stillValid,
        icon: 'check',
        run: () => desk.attempt(() => desk.perform(verifyNote, { path })),
      };
    case 'archive':
      return { label: words.archive, icon: 'archive', run: () => confirmArchive(desk, path) };
    case 'move-to-scratch':
      return { label: desk.t.audit.moveToScratch, icon: 'folder-input', run: () => confirmMove(desk, path) };
    case 'accept':
      return {
        label: desk.t.audit.accepted(1),
        icon: 'check',
        run: () => desk.attempt(() => desk.perform(acceptChanges, { changes: [{ path, ...fix }] })),
      };
    case 'set-allowed-paths':
      return {
        label: desk.t.scheduleView.rules.bound,
        icon: 'fence',
        run: () => desk.attempt(() => desk.perform(setAllowedPaths, { ...fix, writes: [...fix.writes] })),
      };
    case 'open':
      return {
        label: words.openOther(shorten(titleOf(fix.path), 28)),
        icon: 'arrow-right',
        run: () => openFile(desk, fix.path),
      };
    case 'repoint':
      return {
        label: words.repoint,
        icon: 'signpost',
        run: () => desk.attempt(() => desk.perform(repointRoute, fix)),
      };
  }
}
