import { Component, Notice } from 'obsidian';
import { PERSON } from '../core/caller';
import type { InboxItem } from '../core/dashboard/overview';
import type { Desk } from './desk';

/** One quiet notice for whatever has newly come into the Inbox. What was there at start-up is not new. */
export class ArrivalNotice extends Component {
  private known?: Set<string>;
  private notice?: Notice;

  constructor(private readonly desk: Desk) {
    super();
  }

  override onload(): void {
    this.register(this.desk.monitor.subscribe(() => this.announce()));
  }

  override onunload(): void {
    this.notice?.hide();
  }

  private announce(): void {
    const { monitor, t } = this.desk;
    const items = monitor.snapshot.overview?.inbox;
    if (!items) return;
    const { known } = this;
    this.known = new Set(items.map(({ key }) => key));
    const isNews = ({ key, rows }: InboxItem) => known && !known.has(key) && rows[0].movedBy !== PERSON;
    const [first, ...others] = items.filter(isNews);
    if (!first || !this.desk.settings().announceArrivals) return;
    // A burst of proposals must not stack up notices.
    this.notice?.hide();
    this.notice = new Notice(
      t.dashboard.inbox.arrived(first.rows[0].agent, first.rows[0].title, others.length),
    );
  }
}
