import { generateVault } from './generate-vault';
import { playYear, type HistorySize } from './history/play-year';

export interface VaultSize extends HistorySize {
  /** Besides about 420 that come with the history, most of them daily notes. */
  readonly notes: number;
}

export const YEAR: HistorySize = { logEntries: 100_000, records: 5_000 };

/** A vault that is set up, with a year of work by the person and three agents that ends at `end`. */
export async function generateUsedVault(root: string, size: VaultSize, end?: number): Promise<void> {
  generateVault(root, size.notes);
  await playYear(root, size, end);
}
