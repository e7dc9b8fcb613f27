import { nameOf } from '../base/paths';

/** The list of handoffs that some vaults keep for their own scripts. */
export const LEDGER_NAME = 'HANDOFF_LEDGER.jsonl';

export function isLedger(path: string): boolean {
  return /^handoff[_-]ledger\.jsonl$/i.test(nameOf(path));
}
