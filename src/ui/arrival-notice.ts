import { Component, Notice } from 'obsidian';
import { concernLines } from '../core/app/changes/concern-lines';
import { PERSON } from '../core/base/caller';
import { authorName } from './changes/set-labels';
import type { UiContext } from './ui-context';

/** Shows one notice for whatever has newly come into the Inbox. What was there at start-up is not new. */
export class ArrivalNotice extends Component {
  private known?: Set<string>;
  private notice?: Notice;

  constructor(private readonly ui: UiContext) {
    super();
  }

  override onload(): void {
    this.register(this.ui.monitor.subscribe(() => this.announce()));
  }

  override onunload(): void {
    this.notice?.hide();
  }

  private announce(): void {
    const { monitor, t } = this.ui;
    const { overview } = monitor.snapshot;
    if (!overview) return;
    const items = [
      ...overview.openSets.map(({ set, files }) => ({
        key: set.id,
        agent: undefined,
        title: `${authorName(t, set.actor)}: ${concernLines(t, files)[0]?.text}`,
        isOwn: false,
      })),
      ...overview.inbox.map(({ key, rows: [{ agent, title, movedBy }] }) => ({
        key,
        agent: agent === PERSON ? movedBy : agent,
        title,
        isOwn: movedBy === PERSON,
      })),
      ...overview.alarms.map(({ path, key, owner, name }) => ({
        key: `${path} ${key}`,
        agent: owner,
        title: name,
        isOwn: false,
      })),
    ];
    const { known } = this;
    this.known = new Set(items.map(({ key }) => key));
    const [first, ...others] = items.filter(({ key, isOwn }) => known && !known.has(key) && !isOwn);
    if (!first || !this.ui.settings().announceArrivals) return;
    // A burst of proposals must not stack up notices.
    this.notice?.hide();
    this.notice = new Notice(
      first.agent === undefined
        ? first.title
        : t.dashboard.inbox.arrived(first.agent, first.title, others.length),
    );
  }
}
