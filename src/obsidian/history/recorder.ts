import { Component, debounce, Platform, TFile, type App, type TAbstractFile } from 'obsidian';
import { recordVault } from '../../core/app/changes/snapshot';
import { openContext } from '../../core/app/perform';
import { phraseOf } from '../../core/base/errors';
import { ANY } from '../../core/history/change';
import { sendReceipts } from '../../core/history/receipts';
import { recordSavedVersions } from '../../core/history/recording/saved-versions';
import { isForgotten } from '../../core/history/recording/scope';
import { forgetPaths } from '../../core/history/snapshot';
import type { History } from '../../core/history/store/history';
import { isInSystemFolder } from '../../core/vault/config/system-folders';
import type { Context, Session } from '../../core/vault/context';
import type { Progress } from '../../core/vault/ports';
import type { VaultMonitor } from '../monitor/vault-monitor';
import { Gestures } from './gestures';
import { OpenFiles } from './open-files';
import { PersonHints, personsChange } from './person-hints';

/** In milliseconds. The person's typing can wait, but a phone may be put away at any moment. */
export const RECORDER_DELAYS = {
  start: 1000,
  outside: 700,
  outsideAtMost: 5000,
  typing: 15_000,
  typingOnPhone: 3000,
  typingAtMost: 90_000,
};
const PROGRESS_EVERY_MS = 250;

/** Takes a snapshot at the start and as files change, and tells the history which changes are the person's. */
export class Recorder extends Component {
  private touched = new Set<string>();
  private moves = new Map<string, string>();
  private personsMoves: (readonly [from: string, to: string])[] = [];
  private history?: History;
  private isOn = false;
  private isDue = false;
  private progressAt = 0;
  private running: Promise<void> = Promise.resolve();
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
    this.open = new OpenFiles(app, session);
    this.gestures = new Gestures(app.workspace);
    this.hints = new PersonHints(app.workspace, this.gestures);
    const flush = () => void this.flush();
    this.timers = {
      start: debounce(flush, delays.start),
      outside: debounce(flush, delays.outside, true),
      outsideAtMost: debounce(flush, delays.outsideAtMost),
      typing: debounce(flush, Platform.isMobile ? delays.typingOnPhone : delays.typing, true),
      typingAtMost: debounce(flush, delays.typingAtMost),
    };
  }

  override onload(): void {
    this.isOn = true;
    // Before the layout is ready, Obsidian reports every existing file as created.
    this.app.workspace.onLayoutReady(() => this.isOn && this.watch());
  }

  override onunload(): void {
    this.isOn = false;
    for (const timer of Object.values(this.timers)) timer.cancel();
    // Only now is it known that the person's last edits are theirs.
    if (this.history) void this.flush();
  }

  /** Takes the snapshot that is due, if one is. It never fails. */
  flush(): Promise<void> {
    return (this.running = this.running.then(async () => {
      if (!this.isDue) return;
      this.isDue = false;
      for (const timer of Object.values(this.timers)) timer.cancel();
      try {
        await this.record();
      } catch (error) {
        this.isDue = true;
        if (this.isOn) this.monitor.recorded({ state: 'failed', error: phraseOf(error)(this.session.t) });
      }
    }));
  }

  private watch(): void {
    const { vault, workspace } = this.app;
    this.addChild(this.gestures);
    this.addChild(this.open);
    this.registerEvent(vault.on('create', (file) => this.changed(file, () => this.hints.created(file))));
    this.registerEvent(
      vault.on('delete', (file) => this.changed(file, () => this.hints.deleted(file), true)),
    );
    this.registerEvent(vault.on('modify', (file) => file instanceof TFile && this.modified(file)));
    this.registerEvent(vault.on('rename', (file, oldPath) => this.renamed(file, oldPath)));
    this.registerEvent(workspace.on('quit', (tasks) => this.history && tasks.addPromise(this.flush())));
    const { doc } = workspace.containerEl;
    this.registerDomEvent(doc, 'visibilitychange', () => doc.hidden && void this.flush());
    this.isDue = true;
    this.timers.start();
  }

  private modified(file: TFile): void {
    const saving = this.open.modified(file);
    this.hints.modified(file);
    if (saving) void saving.then((isPersons) => this.schedule(isPersons || this.isOwn(file)));
    else this.changed(file);
  }

  private renamed(file: TAbstractFile, oldPath: string): void {
    if (this.hints.moved(file, oldPath)) this.personsMoves.push([oldPath, file.path]);
    this.moves.set(file.path, this.moves.get(oldPath) ?? oldPath);
    this.changed(file, undefined, true);
  }

  /** The product's own additions to its log and records are no sign of the person, and no reason to hurry. */
  private changed(file: TAbstractFile, hint?: () => void, isLoss = false): void {
    const isRoutine = !isLoss && this.isOwn(file);
    if (!isRoutine) hint?.();
    this.touched.add(file.path);
    this.schedule(isRoutine);
  }

  private isOwn({ path }: TAbstractFile): boolean {
    const { control } = this.monitor.snapshot;
    return control !== undefined && isInSystemFolder(control.folders, path);
  }

  private schedule(canWait: boolean): void {
    const { outside, outsideAtMost, typing, typingAtMost } = this.timers;
    this.isDue = true;
    for (const timer of !this.isOn ? [] : canWait ? [typing, typingAtMost] : [outside, outsideAtMost])
      timer();
  }

  private async record(): Promise<void> {
    const context = { ...(await openContext(this.session)), progress: this.progress };
    const saved = await this.open.take();
    // What the plugin knew when these versions were caught. The command may have recorded more since.
    const known = new Map([...saved.keys()].map((path) => [path, this.history?.files.get(path)?.[1]]));
    const { touched, moves, personsMoves } = this;
    [this.touched, this.moves, this.personsMoves] = [new Set(), new Map(), []];
    const [last, revision] = [this.history, this.history?.revision];
    this.progressAt = Date.now();

    const { history, unreadable } = await recordVault(context, {
      touched,
      moves,
      isBusy: (path) =>
        this.touched.has(path) || this.open.has(path) || [...this.moves.values()].includes(path),
      prepare: async (history) => {
        const evidence = await this.hints.take(context, history);
        for (const [path, versions] of saved) {
          const before = known.get(path) ?? history.files.get(path)?.[1];
          if (before) await recordSavedVersions(context, history, path, before, versions);
          else
            evidence.push(
              ...versions.flatMap(({ hash, isPersons }) => (isPersons ? personsChange(path, ANY, hash) : [])),
            );
          touched.add(path);
        }
        history.record({ evidence: evidence.filter(({ path }) => !isForgotten(context.control, path)) });
      },
    });
    this.history = (await this.forgetHidden(context, personsMoves)) ?? history;
    if (this.isOn)
      this.monitor.recorded(
        { state: 'current', unreadable },
        this.history !== last || this.history.revision !== revision,
      );
    if (!context.control.problem) await sendReceipts(context, this.history);
  }

  /** A note that the person moves into an excluded folder leaves no copy under its old name. */
  private async forgetHidden(
    context: Context,
    moves: Recorder['personsMoves'],
  ): Promise<History | undefined> {
    const { control } = context;
    const hidden = new Set(
      moves.flatMap(([from, to]) => (isForgotten(control, to) && !isForgotten(control, from) ? from : [])),
    );
    return hidden.size > 0 ? forgetPaths(context, (path) => hidden.has(path), true) : undefined;
  }

  private readonly progress: Progress = (task, done, total) => {
    // A first snapshot goes on at the next start.
    if (!this.isOn && !this.history) throw new Error('Switched off');
    if (this.isOn && task === 'copying' && total > 1 && Date.now() - this.progressAt > PROGRESS_EVERY_MS) {
      this.progressAt = Date.now();
      this.monitor.recorded({ state: 'copying', done, total });
    }
    return this.session.progress?.(task, done, total);
  };
}
