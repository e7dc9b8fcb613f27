import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { runNode, signoff } from './compare';
import { generateVault } from './generate-vault';
import { playYear, type HistorySize } from './history/play-year';

export const FEW_RECORDS: HistorySize = { logEntries: 0, records: 10 };
export const YEAR: HistorySize = { logEntries: 100_000, records: 5_000 };

/** Generated vaults, each made when it is first asked for. A history is played once, since that takes minutes. */
export class Vaults {
  constructor(private readonly scratch: string) {}

  async get(notes: number, history?: HistorySize, { isTidied = false } = {}): Promise<string> {
    const played = history && join(this.scratch, `history-${history.logEntries}-${history.records}`);
    const root = `${played ?? join(this.scratch, 'bare')}-${notes}${isTidied ? '-tidied' : ''}`;
    if (existsSync(root)) return root;
    generateVault(root, notes);
    if (!played) return root;
    if (!existsSync(played)) await playYear(played, history);
    cpSync(played, root, { recursive: true, preserveTimestamps: true });
    if (isTidied) runNode(signoff(root, 'tidy', '--archive'), this.scratch);
    return root;
  }
}
