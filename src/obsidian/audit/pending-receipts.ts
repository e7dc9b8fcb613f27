import { debounce, type App, type TFile } from 'obsidian';
import { joinReceipts, receiptFor, type AuditScope } from '../../core/monitoring/audit/audit-scope';
import { saveReceipts, type EditReceipt } from '../../core/monitoring/audit/receipts';
import type { Context } from '../../core/vault/context';
import { loadLocal, saveLocal, storeEditsHere } from './audit-storage';

/** Long enough to gather the files of a renamed folder. */
const PERSIST_DELAY_MS = 200;

/**
 * The receipts that are not in the vault yet. They are kept in local storage, since the app may quit without unloading
 * a plugin.
 */
export class PendingReceipts {
  private readonly waiting = new Map<string, EditReceipt>();
  private readonly edited = new Set<TFile>();
  private readonly persistSoon = debounce(() => this.persist(), PERSIST_DELAY_MS);

  constructor(private readonly app: App) {}

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  has(path: string): boolean {
    return this.waiting.has(path);
  }

  open(): void {
    for (const receipt of loadLocal(this.app, 'receipts') ?? []) this.waiting.set(receipt.path, receipt);
    this.persist();
  }

  /** Adds a receipt for a file as it is now. After a rename, `path` may be the one that `file` had before. */
  async add(scope: AuditScope, path: string, file: TFile, before: string | undefined): Promise<void> {
    const receipt = await receiptFor(scope, path, before);
    if (receipt) this.waiting.set(path, joinReceipts(this.waiting.get(path), receipt));
    this.edited.add(file);
    this.persistSoon();
  }

  async save(context: Context): Promise<EditReceipt[]> {
    const receipts = [...this.waiting.values()];
    this.persist();
    await context.files.exclusive(() => saveReceipts(context, 'Receipts', receipts));
    this.waiting.clear();
    this.persist();
    return receipts;
  }

  private persist(): void {
    this.persistSoon.cancel();
    saveLocal(this.app, 'receipts', [...this.waiting.values()]);
    storeEditsHere(this.app, this.edited);
    this.edited.clear();
  }
}
