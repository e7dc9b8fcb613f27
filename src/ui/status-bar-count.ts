import { Component, setIcon, setTooltip } from 'obsidian';
import { DASHBOARD_ICON, openDashboard } from './dashboard/dashboard-view';
import type { Desk } from './desk';

/** How many things need the person. With none, it is not there. */
export class StatusBarCount extends Component {
  constructor(
    private readonly itemEl: HTMLElement,
    private readonly desk: Desk,
  ) {
    super();
  }

  override onload(): void {
    const { itemEl, desk } = this;
    itemEl.addClass('signoff-status-bar', 'mod-clickable');
    setIcon(itemEl.createSpan({ cls: 'signoff-icon' }), DASHBOARD_ICON);
    setTooltip(itemEl, desk.t.plugin.ribbon, { placement: 'top' });
    const label = itemEl.createSpan();
    const draw = () => {
      const count = desk.monitor.snapshot.overview?.needsYou ?? 0;
      label.setText(desk.t.dashboard.needsYou(count));
      itemEl.toggle(count > 0 && desk.settings().showStatusBar);
    };
    draw();
    this.register(desk.monitor.subscribe(draw));
    this.registerDomEvent(itemEl, 'click', () => void openDashboard(desk.app, 'inbox'));
  }
}
