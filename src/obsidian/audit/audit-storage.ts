import type { App, TFile } from 'obsidian';
import type { BaselineEntry } from '../../core/monitoring/audit/baseline';
import type { Audit } from '../../core/monitoring/audit/check';
import { LISTED_FOR_MS, type EditsHere } from '../../core/monitoring/audit/outside-changes';
import type { EditReceipt } from '../../core/monitoring/audit/receipts';
import type { UnexplainedChange } from '../../core/monitoring/audit/unexplained-changes';

/**
 * The audit data that this device keeps in local storage until it goes into the vault, so that a sync causes no write
 * and quitting loses nothing. It is stored as JSON, so its members' names must not change.
 */
interface Stored {
  receipts: EditReceipt[];
  audit: {
    takenAt?: number;
    checkedAt: number;
    rules?: string;
    known: BaselineEntry[];
    sightings: UnexplainedChange[];
  };
  edits: EditsHere;
}

const storageKey = (name: keyof Stored) => `vault-signoff-${name}-1`;

export function loadLocal<Name extends keyof Stored>(app: App, name: Name): Stored[Name] | null {
  return app.loadLocalStorage(storageKey(name)) as Stored[Name] | null;
}

export function saveLocal<Name extends keyof Stored>(app: App, name: Name, value: Stored[Name]): void {
  try {
    app.saveLocalStorage(storageKey(name), value);
  } catch {
    // Local storage is full. The data is still in memory, and reaches the vault with the next receipt.
  }
}

export function storeAudit(app: App, { baseline, unexplained }: Audit): void {
  const { takenAt, checkedAt, rules, unsaved } = baseline;
  const known = [...unsaved].flatMap((path) => baseline.known.get(path) ?? []);
  saveLocal(app, 'audit', { takenAt, checkedAt, rules, known, sightings: [...unexplained.values()] });
}

export function withStored(app: App, audit: Audit): Audit {
  const { baseline } = audit;
  const kept = loadLocal(app, 'audit');
  if (!kept || baseline.rules === undefined || kept.takenAt !== baseline.takenAt) return audit;
  Object.assign(baseline, { checkedAt: kept.checkedAt, rules: kept.rules });
  for (const known of kept.known) {
    baseline.known.set(known.path, known);
    baseline.unsaved.add(known.path);
  }
  return { baseline, unexplained: new Map(kept.sightings.map((each) => [each.path, each])) };
}

export function editsHere(app: App): EditsHere {
  return loadLocal(app, 'edits') ?? { since: Date.now(), times: {} };
}

export function storeEditsHere(app: App, files: Iterable<TFile>): void {
  const { since, times } = editsHere(app);
  const recent = Object.entries(times).filter(([, time]) => time > Date.now() - LISTED_FOR_MS);
  for (const { path, stat } of files) recent.push([path, stat.mtime]);
  saveLocal(app, 'edits', { since, times: Object.fromEntries(recent) });
}
