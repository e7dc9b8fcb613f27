import type * as z from 'zod/mini';
import type { Context } from './context';

/** Something that can be done in a vault. The plugin, the command and the server all call it through `perform`. */
export interface Operation<Schema extends z.ZodMiniType = z.ZodMiniType, Output = unknown> {
  readonly name: string;
  /**
   * `read` changes nothing, and `decide` is the person's alone. Agents may `write` unless they are paused, and always
   * `report`, which changes only records and the log.
   */
  readonly access: 'read' | 'report' | 'write' | 'decide';
  /** Set for what must work although the rules are broken or another writer is stuck, such as pausing. It gets no lock. */
  readonly isUnstoppable?: boolean;
  /** Set for what the person must be able to do without a route map, because it may bring that back. */
  readonly mendsRules?: boolean;
  /** Set for what may give the vault its first job or handoff. */
  readonly addsRecords?: boolean;
  /** Set when the answer quotes the request or the person's notes, which must not be altered. It keeps excluded paths out by itself. */
  readonly isVerbatim?: boolean;
  readonly input: Schema;
  run(context: Context, input: z.output<Schema>): Promise<Output>;
}

export function defineOperation<Schema extends z.ZodMiniType, Output>(
  operation: Operation<Schema, Output>,
): Operation<Schema, Output> {
  return operation;
}
