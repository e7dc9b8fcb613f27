import { SignoffError } from '../base/errors';
import { recordChecks } from '../review/facts/record-checks';
import { keepLedger } from '../review/handoffs/ledger-file';
import type { Context } from '../vault/context';
import type { Operation } from '../vault/operation';

/** After a change, updates the files that follow from others: the vault's own ledger, and the checks of outside sources. */
export async function updateDerivedFiles(
  context: Context,
  { addsRecords }: Pick<Operation, 'addsRecords'>,
): Promise<void> {
  const steps = [
    ...(addsRecords || context.changedKinds?.has('handoff') ? [keepLedger] : []),
    ...(context.tidies ? [recordChecks] : []),
  ];
  for (const step of context.control.problem ? [] : steps) {
    try {
      await step(context);
    } catch (error) {
      // The change succeeded, and must not look as if it had failed. The next one catches up.
      if (!(error instanceof SignoffError)) throw error;
    }
  }
}
