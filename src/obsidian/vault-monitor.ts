import { Component, debounce, type App } from 'obsidian';
import type { ControlPlane } from '../core/control/control-plane';
import { today } from '../core/control/daily-notes';
import { isControlFile } from '../core/control/write-rule';
import { overviewOf, type Overview } from '../core/dashboard/overview';
import { phraseOf } from '../core/errors';
import { checkHealth, type HealthReport } from '../core/health/check-health';
import { feedsLog } from '../core/log/read-log';
import { openContext, type Context, type Session } from '../core/operation';
import { loadRecords, type RecordSet } from '../core/records/load-records';
import { foldPath, isWithin, titleOf } from '../core/vault/paths';
import { takeInSettled } from './take-in-settled';

/** Long enough to gather the several writes of one operation, or a burst from a sync. */
const RECORDS_DELAY_MS = 200;
const HEALTH_DELAY_MS = 1000;
const MINUTE_MS = 60_000;

export interface VaultSnapshot {
  /** Absent until the first reading is done. */
  readonly overview?: Overview;
  readonly control?: ControlPlane;
  /** Absent until a view has asked for it. */
  readonly health?: HealthReport;
  readonly error?: string;
}

/** Keeps one picture of the vault up to date for every view. Views come and go, and may be deferred, so none holds state. */
export class VaultMonitor extends Component {
  snapshot: VaultSnapshot = {};

  private readonly listeners = new Set<() => void>();
  private readonly stale = { records: true, health: true };
  private reading?: { context: Context; records: RecordSet; day: string };
  private healthWatchers = 0;
  private isWatching = false;
  private running: Promise<void> = Promise.resolve();
  private readonly soon = debounce(() => void this.catchUp(), RECORDS_DELAY_MS);
  private readonly whenQuiet = debounce(() => void this.catchUp(), HEALTH_DELAY_MS, true);
  private readonly whenSettled = debounce(() => void this.refresh(), HEALTH_DELAY_MS);

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly takesInDrops: () => boolean,
  ) {
    super();
  }

  override onload(): void {
    let isLoaded = true;
    this.register(() => (isLoaded = false));
    // Before the layout is ready, Obsidian reports every existing file as created.
    this.app.workspace.onLayoutReady(() => isLoaded && this.watch());
  }

  override onunload(): void {
    this.isWatching = false;
    for (const timer of [this.soon, this.whenQuiet, this.whenSettled]) timer.cancel();
  }

  /** Gives the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Health looks at every note, so it is kept up only while something shows it. */
  watchHealth(): () => void {
    this.healthWatchers++;
    void this.catchUp();
    return () => void this.healthWatchers--;
  }

  refresh(): Promise<void> {
    this.stale.records = this.stale.health = true;
    return this.catchUp();
  }

  private watch(): void {
    const { vault, metadataCache, workspace } = this.app;
    this.isWatching = true;
    this.registerEvent(vault.on('create', ({ path }) => this.changed(path)));
    this.registerEvent(vault.on('modify', ({ path }) => this.changed(path)));
    this.registerEvent(vault.on('delete', ({ path }) => this.changed(path)));
    this.registerEvent(
      vault.on('rename', ({ path }, oldPath) => [path, oldPath].forEach((each) => this.changed(each))),
    );
    this.registerEvent(metadataCache.on('resolved', () => this.notesChanged()));
    this.registerEvent(workspace.on('file-open', () => this.hasWaitingDrops() && this.whenSettled()));
    this.registerInterval(window.setInterval(() => this.hasLapsed() && void this.refresh(), MINUTE_MS));
    void this.refresh();
  }

  /** A deferral or a lease ends, a note grows stale and a run is missed without any file changing. */
  private hasLapsed(): boolean {
    if (!this.reading) return false;
    const { context, day } = this.reading;
    const due = this.snapshot.overview?.changesAt ?? Infinity;
    return day !== today(context) || due < context.clock.now().getTime();
  }

  private hasWaitingDrops(): boolean {
    return this.reading?.records.records.some((record) => record.drop) ?? false;
  }

  private changed(path: string): void {
    const { control, overview } = this.snapshot;
    // A proposal is outdated, or fits again, as its note changes.
    const isProposedFor = overview?.inbox.some(({ rows }) => rows.some((row) => row.change?.path === path));
    const isFlagged = overview?.breaches.some((breach) => breach.path === path);
    const mayBeSource = overview?.freshness.sources.some((source) => mayMean(source, path));
    if (control && !isProposedFor && !isFlagged && !mayBeSource && !bearsOnRecords(control, path))
      return this.notesChanged();
    this.stale.records = this.stale.health = true;
    this.soon();
  }

  private notesChanged(): void {
    this.stale.health = true;
    if (this.healthWatchers > 0) this.whenQuiet();
  }

  /** One reading at a time, so that an older one can never overwrite a newer. */
  private catchUp(): Promise<void> {
    this.running = this.running.then(async () => {
      try {
        if (this.isWatching && this.stale.records) await this.readRecords();
        if (this.isWatching && this.stale.health && this.healthWatchers > 0) await this.readHealth();
      } catch (error) {
        this.publish({ error: phraseOf(error)(this.session.t) });
      }
    });
    return this.running;
  }

  private async readRecords(): Promise<void> {
    this.stale.records = false;
    const context = await openContext(this.session);
    const records = await loadRecords(context);
    this.reading = { context, records, day: today(context) };
    this.publish({
      overview: await overviewOf(context, records),
      control: context.control,
      error: undefined,
    });
    if (!this.isWatching || !this.takesInDrops()) return;
    const { areSomeUnsettled } = await takeInSettled(this.app, context, records);
    if (areSomeUnsettled) this.whenSettled();
  }

  private async readHealth(): Promise<void> {
    if (!this.reading) return;
    this.stale.health = false;
    this.publish({ health: await checkHealth(this.reading.context, this.reading.records) });
  }

  private publish(change: VaultSnapshot): void {
    this.snapshot = { ...this.snapshot, ...change };
    for (const listener of [...this.listeners]) listener();
  }
}

/** By name, since a missing source may turn up in any folder. */
function mayMean(source: string, path: string): boolean {
  return isWithin(source, path) || foldPath(titleOf(source)) === foldPath(titleOf(path));
}

function bearsOnRecords(control: ControlPlane, path: string): boolean {
  return (
    isControlFile(control, path) ||
    feedsLog(control, path) ||
    // A map that was missing may arrive under any name.
    (control.problem !== undefined && path.endsWith('.json')) ||
    Object.values(control.places).some((place) => isWithin(path, place) || isWithin(place, path))
  );
}
