import { Component, debounce, type App, type Debouncer } from 'obsidian';
import { openContext } from '../../core/app/perform';
import { overviewOf, type Overview } from '../../core/app/views/overview';
import { refreshScopeOf, type RefreshScope } from '../../core/app/views/refresh-scope';
import { phraseOf } from '../../core/base/errors';
import { MINUTE } from '../../core/base/time-units';
import type { HealthReport } from '../../core/health/check-health';
import { loadRecords, type RecordSet } from '../../core/records/load-records';
import { RecordCache } from '../../core/records/record-cache';
import { rememberRules, type ControlPlane } from '../../core/vault/config/control-plane';
import { today } from '../../core/vault/config/daily-notes';
import type { Context, Session } from '../../core/vault/context';
import type { LongTask, Progress } from '../../core/vault/ports';
import type { Unreadable } from '../../core/vault/unreadable';
import { nextTask } from '../pacer';
import { HealthTracker } from './health-tracker';
import { takeInSettled } from './take-in-settled';

/** Long enough to gather the several writes of one operation, or a burst from a sync. */
export const MONITOR_DELAYS = { records: 200, health: 1000 };
const PROGRESS_EVERY_MS = 150;

/** How far the history has caught up with the vault. */
export type Recording =
  | { readonly state: 'copying'; readonly done: number; readonly total: number }
  | { readonly state: 'current'; readonly unreadable: readonly Unreadable[] }
  | { readonly state: 'failed'; readonly error: string };

export interface VaultSnapshot {
  /** Absent until the first snapshot since the start has ended, or has turned out to be long. */
  readonly recording?: Recording;
  /** Absent until the vault has been read once. */
  readonly overview?: Overview;
  readonly control?: ControlPlane;
  /** Absent until a view has asked for it. */
  readonly health?: HealthReport;
  /** Set while the first overview or the first health report is long in coming. */
  readonly progress?: { readonly task: LongTask; readonly done: number; readonly total: number };
  readonly error?: string;
}

/**
 * Keeps one snapshot of the vault up to date for every view. Views come and go, and may be deferred, so none holds
 * state.
 */
export class VaultMonitor extends Component {
  snapshot: VaultSnapshot = {};
  /** Tells the history of the person's latest work, if there is any that it lacks. */
  explainChanges?: () => Promise<void> | undefined;

  private readonly listeners = new Set<() => void>();
  private readonly stale = { records: true, overview: true };
  private readonly health = new HealthTracker();
  private readonly cache = new RecordCache();
  /** When progress was last shown. Only the first load shows any, since later ones leave the last result on screen. */
  private progressAt = Infinity;
  private loaded?: { context: Context; records: RecordSet; day: string };
  private recording?: Recording;
  private healthWatchers = 0;
  private isWatching = false;
  private areLinksShifting = false;
  private running: Promise<void> = Promise.resolve();
  private readonly soon: Debouncer<[], void>;
  private readonly whenQuiet: Debouncer<[], void>;
  private readonly whenSettled: Debouncer<[], void>;

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly takesInDrops: () => boolean,
    delays: typeof MONITOR_DELAYS,
  ) {
    super();
    this.soon = debounce(() => void this.catchUp(), delays.records);
    this.whenQuiet = debounce(() => void this.catchUp(), delays.health, true);
    this.whenSettled = debounce(() => void this.refresh(), delays.health);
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

  /** Calls `listener` after each new snapshot. Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /**
   * Keeps the health report up to date until the returned function is called. It looks at every note, so it runs only
   * while something shows it.
   */
  watchHealth(): () => void {
    this.healthWatchers++;
    void this.catchUp();
    return () => void this.healthWatchers--;
  }

  refresh(): Promise<void> {
    this.stale.records = this.stale.overview = true;
    this.health.forget();
    return this.catchUp();
  }

  /** `hasChanged` says that the history has news. They are shown first, so that "all clear" cannot come too soon. */
  recorded(recording: Recording, hasChanged = false): void {
    this.recording = recording;
    if (recording.state === 'copying') return this.publish({ recording });
    if (hasChanged) {
      this.stale.overview = true;
      this.health.logGrew();
    }
    void this.catchUp().then(
      () => this.isWatching && this.recording === recording && this.publish({ recording }),
    );
  }

  private watch(): void {
    const { vault, metadataCache, workspace } = this.app;
    this.isWatching = true;
    this.registerEvent(vault.on('create', ({ path }) => this.addedOrRemoved(path)));
    this.registerEvent(vault.on('modify', ({ path }) => this.changed(path)));
    // The cache has no event for a Base, which decides whether a note is an orphan.
    this.registerEvent(vault.on('modify', ({ path }) => path.endsWith('.base') && this.noteEdited(path)));
    this.registerEvent(vault.on('delete', ({ path }) => this.addedOrRemoved(path)));
    this.registerEvent(
      vault.on('rename', ({ path }, oldPath) => [path, oldPath].forEach((each) => this.addedOrRemoved(each))),
    );
    this.registerEvent(metadataCache.on('resolve', ({ path }) => this.indexed(path)));
    this.registerEvent(metadataCache.on('resolved', () => this.linksSettled()));
    this.registerEvent(workspace.on('file-open', () => this.hasWaitingDrops() && this.whenSettled()));
    this.registerInterval(window.setInterval(() => this.isOutOfDate() && void this.refresh(), MINUTE));
    void this.refresh();
  }

  /**
   * Whether time alone has outdated the snapshot: a deferral or a lease ends, a note grows stale and a run is missed
   * without any file changing.
   */
  private isOutOfDate(): boolean {
    if (!this.loaded) return false;
    const { context, day } = this.loaded;
    const due = this.snapshot.overview?.changesAt ?? Infinity;
    return day !== today(context) || due < context.clock.now().getTime();
  }

  private hasWaitingDrops(): boolean {
    return this.loaded?.records.records.some((record) => record.drop) ?? false;
  }

  private addedOrRemoved(path: string): void {
    if (this.changed(path) === 'log') return;
    this.areLinksShifting = true;
    this.health.forget();
  }

  /**
   * A file that is added or removed changes where other notes' links lead, which Obsidian works out some time later.
   */
  private linksSettled(): void {
    if (!this.areLinksShifting) return;
    this.areLinksShifting = false;
    this.health.forget();
    if (this.healthWatchers > 0) this.whenQuiet();
  }

  /** A log note does not bear on health, unless it was the one that an incomplete report was waiting for. */
  private indexed(path: string): void {
    if (!this.health.isComplete || this.scopeOf(path) !== 'log') this.noteEdited(path);
  }

  private scopeOf(path: string): RefreshScope {
    const { control, overview } = this.snapshot;
    return control && overview ? refreshScopeOf(path, control, overview) : 'records';
  }

  private changed(path: string): RefreshScope {
    const scope = this.scopeOf(path);
    this.cache.forget(path);
    if (scope === 'note') this.noteEdited(path);
    else {
      this.stale.records ||= scope === 'records';
      this.stale.overview = true;
      if (scope === 'log') this.health.logGrew();
      else this.health.forget();
      this.soon();
    }
    return scope;
  }

  private noteEdited(path: string): void {
    this.health.noteEdited(path);
    if (this.healthWatchers > 0) this.whenQuiet();
  }

  /** Reloads what is stale. Loads run one at a time, so that an older one can never overwrite a newer. */
  private catchUp(): Promise<void> {
    this.running = this.running.then(async () => {
      try {
        if (this.isWatching && this.stale.overview) await this.readOverview();
        if (this.isWatching && !this.health.isCurrent && this.healthWatchers > 0) await this.readHealth();
      } catch (error) {
        if (this.isWatching) this.publish({ error: phraseOf(error)(this.session.t), progress: undefined });
      }
    });
    return this.running;
  }

  private async readOverview(): Promise<void> {
    const last = this.stale.records ? undefined : this.loaded;
    this.stale.records = this.stale.overview = false;
    this.progressAt = this.snapshot.overview ? Infinity : Date.now();
    const uncached = await openContext(this.session);
    const { control } = uncached;
    const context = { ...this.cache.over(uncached), progress: this.progress, pace: this.pace };
    const records = last?.records ?? (await loadRecords(context, { cache: this.cache }));
    this.loaded = { context, records, day: last?.day ?? today(context) };
    let overview = await overviewOf(context, records);
    // The command may have recorded what the person is typing, without knowing that it is theirs.
    const explaining = this.hasNewConcern(overview) ? this.explainChanges?.() : undefined;
    if (explaining) overview = await explaining.then(() => overviewOf(context, records));
    // The overview is drawn in a task of its own, so that working it out and drawing it do not block the app together.
    await nextTask();
    this.publish({ overview, control, error: undefined, progress: undefined });
    if (this.isWatching) await rememberRules(uncached.files, control);
    if (!this.isWatching || !this.takesInDrops()) return;
    const { areSomeUnsettled } = await takeInSettled(this.app, uncached, records);
    if (areSomeUnsettled) this.whenSettled();
  }

  private hasNewConcern({ openSets }: Overview): boolean {
    const keysOf = (sets: Overview['openSets'] = []) =>
      sets.flatMap(({ files }) => files.map(({ path, after }) => `${after} ${path}`));
    const shown = new Set(keysOf(this.snapshot.overview?.openSets));
    return keysOf(openSets).some((key) => !shown.has(key));
  }

  private async readHealth(): Promise<void> {
    if (!this.loaded) return;
    this.progressAt = this.snapshot.health ? Infinity : Date.now();
    const health = await this.health.catchUp(this.loaded.context, this.loaded.records);
    if (health !== this.snapshot.health) this.publish({ health, progress: undefined });
  }

  private readonly progress: Progress = (task, done, total) => {
    if (this.isWatching && Date.now() - this.progressAt > PROGRESS_EVERY_MS) {
      this.progressAt = Date.now();
      this.publish({ progress: { task, done, total } });
    }
    return this.pace();
  };

  private readonly pace = () => {
    if (!this.isWatching) throw new Error('Switched off');
    return this.session.pace?.();
  };

  private publish(change: VaultSnapshot): void {
    this.snapshot = { ...this.snapshot, ...change };
    for (const listener of [...this.listeners]) listener();
  }
}
