import { Component, debounce, Platform, TFile, type App, type TAbstractFile } from 'obsidian';
import { recordVault } from '../../core/app/changes/snapshot';
import { openContext } from '../../core/app/perform';
import { phraseOf } from '../../core/base/errors';
import { sendReceipts } from '../../core/history/receipts';
import type { DiskHints } from '../../core/history/recording/record-disk';
import { recordPersonsActs, type PersonsAct } from '../../core/history/recording/saved-versions';
import { isForgotten } from '../../core/history/recording/scope';
import { forgetPaths } from '../../core/history/snapshot';
import type { History } from '../../core/history/store/history';
import { isInSystemFolder } from '../../core/vault/config/system-folders';
import type { Context, Session } from '../../core/vault/context';
import type { Progress } from '../../core/vault/ports';
import type { VaultMonitor } from '../monitor/vault-monitor';
import { Gestures } from './gestures';
import { OpenFiles } from './open-files';
import { PersonHints } from './person-hints';
import { PersonsActs } from './persons-acts';

/** In milliseconds. The person's typing can wait, but a phone may be put away at any moment. */
export const RECORDER_DELAYS = {
  start: 1000,
  outside: 700,
  outsideAtMost: 5000,
  typing: 15_000,
  typingOnPhone: 3000,
  typingAtMost: 90_000,
  retry: 30_000,
};
const PROGRESS_EVERY_MS = 250;

/** Takes a snapshot at the start and as files change, and tells the history which changes are the person's. */
export class Recorder extends Component {
  private touched = new Set<string>();
  /** The first path of each file that was renamed in the app, by its present one. */
  private moves = new Map<string, string>();
  private history?: History;
  private isOn = false;
  private isDue = false;
  /** Whether the history has acts of the person's that are not saved, or not told to other devices. */
  private hasUnsavedActs = false;
  private progressAt = 0;
  private running: Promise<void> = Promise.resolve();
  private readonly acts = new PersonsActs();
  private readonly open;
  private readonly gestures;
  private readonly hints;
  private readonly timers;

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly monitor: VaultMonitor,
    delays: typeof RECORDER_DELAYS,
  ) {
    super();
    this.open = new OpenFiles(app, session, this.acts);
    this.gestures = new Gestures(app.workspace);
    this.hints = new PersonHints(app.workspace, this.gestures, this.acts);
    const flush = () => void this.snapshot();
    this.timers = {
      start: debounce(flush, delays.start),
      outside: debounce(flush, delays.outside, true),
      outsideAtMost: debounce(flush, delays.outsideAtMost),
      typing: debounce(flush, Platform.isMobile ? delays.typingOnPhone : delays.typing, true),
      typingAtMost: debounce(flush, delays.typingAtMost),
      retry: debounce(flush, delays.retry),
    };
  }

  override onload(): void {
    this.isOn = true;
    this.monitor.explainChanges = () => (this.hasActs ? this.snapshot() : undefined);
    // Before the layout is ready, Obsidian reports every existing file as created.
    this.app.workspace.onLayoutReady(() => this.isOn && this.watch());
  }

  override onunload(): void {
    this.isOn = false;
    this.cancelTimers();
    void this.leave();
  }

  /** Brings the history up to date, with what the person has typed but not saved. It never fails. */
  async flush(): Promise<void> {
    if (this.isOn) await this.open.saveTyping();
    await this.snapshot();
  }

  /** Takes the snapshot that is due, if one is. */
  private snapshot(): Promise<void> {
    return (this.running = this.running.then(async () => {
      if (!this.isDue) return;
      this.isDue = false;
      this.cancelTimers();
      try {
        await this.record();
      } catch (error) {
        this.isDue = true;
        if (!this.isOn) return;
        this.timers.retry();
        this.monitor.recorded({ state: 'failed', error: phraseOf(error)(this.session.t) }, true);
      }
    }));
  }

  /** The next start finds every change again, but could not tell which were the person's. */
  private async leave(): Promise<void> {
    if (this.isOn) await this.open.saveTyping();
    if (this.hasActs) await this.snapshot();
  }

  private get hasActs(): boolean {
    return this.hasUnsavedActs || !this.acts.isEmpty;
  }

  private cancelTimers(): void {
    for (const timer of Object.values(this.timers)) timer.cancel();
  }

  private watch(): void {
    const { vault, workspace } = this.app;
    this.addChild(this.gestures);
    this.addChild(this.open);
    this.registerEvent(vault.on('create', (file) => this.created(file)));
    this.registerEvent(vault.on('modify', (file) => file instanceof TFile && this.modified(file)));
    this.registerEvent(vault.on('rename', (file, oldPath) => this.renamed(file, oldPath)));
    this.registerEvent(vault.on('delete', (file) => this.deleted(file)));
    this.registerEvent(workspace.on('quit', (tasks) => tasks.addPromise(this.leave())));
    // A phone may end the app without notice once it is out of sight.
    const { doc } = workspace.containerEl;
    this.registerDomEvent(doc, 'visibilitychange', () => doc.hidden && void this.leave());
    this.isDue = true;
    this.timers.start();
  }

  /** The product's own additions to its log and records are no sign of the person, and no reason to hurry. */
  private created(file: TAbstractFile): void {
    if (!this.isOwn(file)) this.hints.created(file);
    this.touch(file.path);
    this.schedule(this.isOwn(file));
  }

  private modified(file: TFile): void {
    const isOwn = this.isOwn(file);
    this.touch(file.path);
    void this.open
      .modified(file, this.hints.editTest(file))
      .then((isTyping) => this.schedule(isTyping || isOwn));
  }

  private renamed(file: TAbstractFile, oldPath: string): void {
    this.hints.moved(file, oldPath);
    this.moves.set(file.path, this.moves.get(oldPath) ?? oldPath);
    for (const path of [oldPath, file.path]) this.touch(path);
    this.schedule(false);
  }

  private deleted(file: TAbstractFile): void {
    this.hints.deleted(file);
    this.touch(file.path);
    this.schedule(false);
  }

  private isOwn({ path }: TAbstractFile): boolean {
    const { control } = this.monitor.snapshot;
    return control !== undefined && isInSystemFolder(control.folders, path);
  }

  private touch(path: string): void {
    this.touched.add(path);
    this.isDue = true;
  }

  private schedule(canWait: boolean): void {
    const { outside, outsideAtMost, typing, typingAtMost } = this.timers;
    if (this.isOn) for (const timer of canWait ? [typing, typingAtMost] : [outside, outsideAtMost]) timer();
  }

  private async record(): Promise<void> {
    const context = { ...(await openContext(this.session)), progress: this.progress, pace: this.pace };
    const [last, revision] = [this.history, this.history?.revision];
    const hidden: string[] = [];
    this.progressAt = Date.now();

    const { history, unreadable } = await this.withNews(({ touched, moves }) =>
      recordVault(context, {
        touched,
        moves,
        // What changes meanwhile may be the person's work, which only the next snapshot is told of.
        isBusy: (path) => this.touched.has(path),
        prepare: (history) => {
          this.history = history;
          return this.acts.handTo((acts) => {
            this.hasUnsavedActs ||= acts.length > 0;
            hidden.push(...acts.flatMap((act) => pathHiddenBy(context, act) ?? []));
            return recordPersonsActs(context, history, this.hints.withoutOutsideMoves(acts));
          });
        },
      }),
    );
    // A note that the person moves into an excluded folder leaves no copy under its old name.
    const forgotten = new Set(hidden);
    this.history =
      forgotten.size > 0 ? await forgetPaths(context, (path) => forgotten.has(path), true) : history;
    if (!context.control.problem) await sendReceipts(context, this.history);
    this.hasUnsavedActs = false;
    if (this.isOn)
      this.monitor.recorded(
        { state: 'current', unreadable },
        this.history !== last || this.history.revision !== revision,
      );
  }

  /** Hands over what Obsidian has reported so far, and keeps it for the next attempt if `work` fails. */
  private async withNews<T>(work: (news: Pick<DiskHints, 'touched' | 'moves'>) => Promise<T>): Promise<T> {
    const { touched, moves } = this;
    this.touched = new Set();
    this.moves = new Map();
    try {
      return await work({ touched, moves });
    } catch (error) {
      [this.touched, this.moves] = [
        new Set([...touched, ...this.touched]),
        new Map([...moves, ...this.moves]),
      ];
      throw error;
    }
  }

  private readonly progress: Progress = (task, done, total) => {
    // A first snapshot is never worth finishing.
    if (!this.isOn && task === 'copying' && !this.history?.settings.isComplete)
      throw new Error('Switched off');
    if (this.isOn && task === 'copying' && total > 1 && Date.now() - this.progressAt > PROGRESS_EVERY_MS) {
      this.progressAt = Date.now();
      this.monitor.recorded({ state: 'copying', done, total });
    }
    return this.pace();
  };

  private readonly pace = () => {
    // The next start goes on from here. Only the person's last acts are worth finishing.
    if (!this.isOn && !this.hasActs) throw new Error('Switched off');
    return this.session.pace?.();
  };
}

function pathHiddenBy({ control }: Context, act: PersonsAct): string | undefined {
  const { from, to } = 'version' in act ? {} : act;
  return from && to && isForgotten(control, to) && !isForgotten(control, from) ? from : undefined;
}
