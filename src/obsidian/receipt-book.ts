import { debounce, type App, type TFile } from 'obsidian';
import { joinReceipts, receiptFor, type AuditScope } from '../core/monitoring/audit/audit-scope';
import { saveReceipts, type EditReceipt } from '../core/monitoring/audit/receipts';
import type { Context } from '../core/vault/context';
import { store, stored, storeEditsHere } from './audit-storage';

/** Long enough to gather the files of a renamed folder. */
const KEEP_DELAY_MS = 200;

/** The receipts that are not in the vault yet. They outlast the app, which may quit without unloading a plugin. */
export class ReceiptBook {
  private readonly waiting = new Map<string, EditReceipt>();
  private readonly edited = new Set<TFile>();
  private readonly keepSoon = debounce(() => this.keep(), KEEP_DELAY_MS);

  constructor(private readonly app: App) {}

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  has(path: string): boolean {
    return this.waiting.has(path);
  }

  open(): void {
    for (const receipt of stored(this.app, 'receipts') ?? []) this.waiting.set(receipt.path, receipt);
    this.keep();
  }

  /** After a rename, `path` may be the one that `file` had before. */
  async add(scope: AuditScope, path: string, file: TFile, before: string | undefined): Promise<void> {
    const receipt = await receiptFor(scope, path, before);
    if (receipt) this.waiting.set(path, joinReceipts(this.waiting.get(path), receipt));
    this.edited.add(file);
    this.keepSoon();
  }

  async save(context: Context): Promise<EditReceipt[]> {
    const receipts = [...this.waiting.values()];
    this.keep();
    await context.files.exclusive(() => saveReceipts(context, 'Receipts', receipts));
    this.waiting.clear();
    this.keep();
    return receipts;
  }

  private keep(): void {
    this.keepSoon.cancel();
    store(this.app, 'receipts', [...this.waiting.values()]);
    storeEditsHere(this.app, this.edited);
    this.edited.clear();
  }
}
