import type { App, TFile } from 'obsidian';
import type { BaselineEntry } from '../core/monitoring/audit/baseline';
import type { Audit } from '../core/monitoring/audit/check';
import { LISTED_FOR_MS, type EditsHere } from '../core/monitoring/audit/outside-changes';
import type { EditReceipt } from '../core/monitoring/audit/receipts';
import type { UnexplainedChange } from '../core/monitoring/audit/unexplained-changes';

/** What this device has not put into the vault, so that a sync causes no write and quitting loses nothing. */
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

const keyOf = (name: keyof Stored) => `vault-signoff-${name}-1`;

export function stored<Name extends keyof Stored>(app: App, name: Name): Stored[Name] | null {
  return app.loadLocalStorage(keyOf(name)) as Stored[Name] | null;
}

export function store<Name extends keyof Stored>(app: App, name: Name, value: Stored[Name]): void {
  try {
    app.saveLocalStorage(keyOf(name), value);
  } catch {
    // It is full. What counts is still in memory, and reaches the vault with the next receipt.
  }
}

export function storeAudit(app: App, { baseline, unexplained }: Audit): void {
  const { takenAt, checkedAt, rules, unsaved } = baseline;
  const known = [...unsaved].flatMap((path) => baseline.known.get(path) ?? []);
  store(app, 'audit', { takenAt, checkedAt, rules, known, sightings: [...unexplained.values()] });
}

export function withStored(app: App, audit: Audit): Audit {
  const { baseline } = audit;
  const kept = stored(app, 'audit');
  if (!kept || baseline.rules === undefined || kept.takenAt !== baseline.takenAt) return audit;
  Object.assign(baseline, { checkedAt: kept.checkedAt, rules: kept.rules });
  for (const known of kept.known) {
    baseline.known.set(known.path, known);
    baseline.unsaved.add(known.path);
  }
  return { baseline, unexplained: new Map(kept.sightings.map((each) => [each.path, each])) };
}

export function editsHere(app: App): EditsHere {
  return stored(app, 'edits') ?? { since: Date.now(), times: {} };
}

export function storeEditsHere(app: App, files: Iterable<TFile>): void {
  const { since, times } = editsHere(app);
  const recent = Object.entries(times).filter(([, time]) => time > Date.now() - LISTED_FOR_MS);
  for (const { path, stat } of files) recent.push([path, stat.mtime]);
  store(app, 'edits', { since, times: Object.fromEntries(recent) });
}
