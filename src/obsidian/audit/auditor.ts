import { Component, debounce, Platform, TFile, type App, type TAbstractFile } from 'obsidian';
import { openContext } from '../../core/app/perform';
import { mayChangeScope, readScope, type AuditScope } from '../../core/monitoring/audit/audit-scope';
import { checkAudit, loadAudit, saveAudit, type Audit } from '../../core/monitoring/audit/check';
import { indexEvidence, receiptsAsEvidence } from '../../core/monitoring/audit/evidence';
import { graceIn, type EditReceipt } from '../../core/monitoring/audit/receipts';
import { loadUnexplained } from '../../core/monitoring/audit/unexplained-changes';
import { isInSystemFolder } from '../../core/vault/config/system-folders';
import type { Context, Session } from '../../core/vault/context';
import { storeAudit, withStored } from './audit-storage';
import { PendingReceipts } from './pending-receipts';
import { UserEditDetector } from './user-edit-detector';

/** The delays are in milliseconds. A phone's is short, since it may be put away at any moment. */
export const AUDIT_DELAYS = { start: 3000, check: 2000, quiet: 20_000, quietOnPhone: 4000, atMost: 120_000 };
const SAVE_BASELINE_EVERY_MS = 3600_000;

/**
 * Records receipts for the person's edits, and compares the protected files with this device's baseline. It writes only
 * the first baseline, receipts, and a breach that no device has recorded, after which it calls `onChange`.
 */
export class Auditor extends Component {
  /** The paths that have changed since the last check. It is absent while every file is to be checked. */
  private changed?: Set<string>;
  private scope?: Promise<AuditScope>;
  private audit?: Audit;
  private isOn = false;
  private savedAt = 0;
  private graceTimer?: number;
  /** There are two queues, so that an edit is hashed at once even while the first baseline is being taken. */
  private readonly queues = { receipts: Promise.resolve(), checks: Promise.resolve() };
  private readonly edits;
  private readonly receipts;
  private readonly timers;

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly onChange: () => void,
    delays: typeof AUDIT_DELAYS,
  ) {
    super();
    this.edits = this.addChild(new UserEditDetector(app));
    this.receipts = new PendingReceipts(app);
    const [check, flush] = [() => void this.check(), () => void this.flush()];
    this.timers = {
      start: debounce(check, delays.start),
      check: debounce(check, delays.check),
      quiet: debounce(flush, Platform.isMobile ? delays.quietOnPhone : delays.quiet, true),
      atMost: debounce(flush, delays.atMost),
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
    window.clearTimeout(this.graceTimer);
    void this.flush();
  }

  /** Puts the waiting receipts into the vault. */
  async flush(): Promise<void> {
    let saved: EditReceipt[] = [];
    await this.enqueue('receipts', async () => {
      for (const timer of [this.timers.quiet, this.timers.atMost]) timer.cancel();
      if (!this.receipts.isEmpty) saved = await this.receipts.save((await this.readScope()).context);
    });
    for (const { path } of saved) this.changed?.add(path);
    if (saved.length > 0) await this.check(saved);
  }

  /** Checks the files that have changed since the last time, or all files the first time. */
  check(justSaved: readonly EditReceipt[] = []): Promise<void> {
    return this.enqueue('checks', async () => {
      await this.queues.receipts;
      if (!this.isOn) return;
      const { context, isSetUp } = await this.readScope();
      if (!isSetUp || context.control.problem) return void (this.changed = undefined);
      const audit = (this.audit ??= withStored(this.app, await loadAudit(context)));
      const [paths, isFirst] = [this.changed, audit.baseline.takenAt === undefined];
      this.changed = new Set();
      const atHand = indexEvidence(receiptsAsEvidence('person', justSaved));
      await checkAudit(context, audit, { paths, atHand, shouldSkip: this.shouldSkip });
      const hasNews = await this.hasNewBreach(context, audit);
      const isTime = justSaved.length > 0 && Date.now() - this.savedAt > SAVE_BASELINE_EVERY_MS;
      if (isFirst || hasNews || isTime) {
        await context.files.exclusive(() => saveAudit(context, audit));
        this.savedAt = Date.now();
      }
      storeAudit(this.app, audit);
      if (hasNews) this.onChange();
    });
  }

  private watch(): void {
    const { vault, workspace } = this.app;
    this.registerEvent(vault.on('create', (file) => this.onFileEvent(file)));
    this.registerEvent(vault.on('modify', (file) => this.onFileEvent(file)));
    this.registerEvent(vault.on('delete', (file) => this.onFileEvent(file, true)));
    this.registerEvent(
      vault.on('rename', (file, oldPath) => {
        if (!(file instanceof TFile)) return;
        this.edits.renamed(file, oldPath);
        for (const path of [oldPath, file.path]) this.recordChange(path, file);
      }),
    );
    const { doc } = workspace.containerEl;
    this.registerDomEvent(doc, 'visibilitychange', () => doc.hidden && void this.flush());
    this.receipts.open();
    if (!this.receipts.isEmpty) this.timers.quiet();
    this.timers.start();
  }

  private onFileEvent(file: TAbstractFile, isDeleted = false): void {
    if (file instanceof TFile)
      this.recordChange(file.path, this.edits.isPersons(file, isDeleted) ? file : undefined);
  }

  private recordChange(path: string, editedByPerson: TFile | undefined): void {
    void this.enqueue('receipts', async () => {
      const scope = await this.readScope();
      const { control } = scope.context;
      const isOwn = isInSystemFolder(control.folders, path);
      if (mayChangeScope(scope, path)) this.scope = undefined;
      if (!isOwn) this.changed?.add(path);
      // The product's own files matter only as the sign that the vault has been set up.
      if (this.isOn && (isOwn ? !this.audit : !editedByPerson)) this.timers[this.audit ? 'check' : 'start']();
      if (isOwn || !editedByPerson) return;
      const { unexplained, baseline } = this.audit ?? {};
      const before = unexplained?.get(path)?.found ?? baseline?.known.get(path)?.version;
      await this.receipts.add(await this.readScope(), path, editedByPerson, before?.hash);
      if (this.isOn && !this.receipts.isEmpty)
        for (const timer of [this.timers.quiet, this.timers.atMost]) timer();
    });
  }

  /** Whether a grace period has ended for a change that no device has noted. Sets the timer for the next. */
  private async hasNewBreach(context: Context, { unexplained }: Audit): Promise<boolean> {
    window.clearTimeout(this.graceTimer);
    if (unexplained.size === 0) return false;
    const dueSince = Date.now() - (await graceIn(context));
    const noted = new Set((await loadUnexplained(context)).map(({ path, found }) => path + found.hash));
    const unnoted = [...unexplained.values()].filter(({ path, found }) => !noted.has(path + found.hash));
    for (const { path } of unnoted) this.changed?.add(path);
    const wait = unnoted.reduce(
      (least, { at }) => (at > dueSince ? Math.min(least, at - dueSince) : least),
      Infinity,
    );
    if (wait < Infinity && this.isOn) this.graceTimer = window.setTimeout(() => void this.check(), wait);
    return unnoted.some(({ at }) => at <= dueSince);
  }

  /** Lets the app draw now and then, and skips a note whose receipt is still pending. */
  private readonly shouldSkip = async (path: string): Promise<boolean> => {
    await this.session.progress?.('hashing', 0, 1);
    if (!this.isOn) throw new Error('Switched off');
    return this.receipts.has(path);
  };

  private readScope(): Promise<AuditScope> {
    return (this.scope ??= openContext(this.session).then(readScope));
  }

  /** Queues work. After a failure, receipts are still pending, and the next check starts from what is stored. */
  private enqueue(queue: keyof typeof this.queues, work: () => Promise<void>): Promise<void> {
    return (this.queues[queue] = this.queues[queue].then(work).catch(() => {
      this.scope = undefined;
      if (queue === 'checks') this.audit = this.changed = undefined;
    }));
  }
}
