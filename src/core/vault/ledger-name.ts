import { nameOf } from '../base/paths';

/** Whether a file is the list of handoffs that some vaults keep for their own scripts. */
export function isLedger(path: string): boolean {
  return /^handoff[_-]ledger\.jsonl$/i.test(nameOf(path));
}
