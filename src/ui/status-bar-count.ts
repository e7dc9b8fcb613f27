import { Component, setIcon, setTooltip } from 'obsidian';
import { DASHBOARD_ICON, openDashboard } from './dashboard/dashboard-view';
import type { UiContext } from './ui-context';

/** Shows in the status bar how many things need the person, and hides when none does. */
export class StatusBarCount extends Component {
  constructor(
    private readonly itemEl: HTMLElement,
    private readonly ui: UiContext,
  ) {
    super();
  }

  override onload(): void {
    const { itemEl, ui } = this;
    itemEl.addClass('signoff-status-bar', 'mod-clickable');
    setIcon(itemEl.createSpan({ cls: 'signoff-icon' }), DASHBOARD_ICON);
    setTooltip(itemEl, ui.t.plugin.ribbon, { placement: 'top' });
    const label = itemEl.createSpan();
    const draw = () => {
      const count = ui.monitor.snapshot.overview?.needsYou ?? 0;
      label.setText(ui.t.dashboard.needsYou(count));
      itemEl.toggle(count > 0 && ui.settings().showStatusBar);
    };
    draw();
    this.register(ui.monitor.subscribe(draw));
    this.registerDomEvent(itemEl, 'click', () => void openDashboard(ui.app, 'inbox'));
  }
}
