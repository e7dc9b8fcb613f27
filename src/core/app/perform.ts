import type * as z from 'zod/mini';
import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { checkOrThrow } from '../base/validation';
import { withTidying } from '../review/tidy/operations';
import { loadControlPlane, type ControlPlane } from '../vault/config/control-plane';
import { stopsThePerson } from '../vault/config/find-route-map';
import { checkNotPaused } from '../vault/config/rights';
import type { Context, Session } from '../vault/context';
import type { Operation } from '../vault/operation';
import { recover } from '../writes/journal/pending';
import { appendLog } from '../writes/log/append-log';
import { RECORD_TYPES, RECOVERIES } from './registry';

export async function perform<Schema extends z.ZodMiniType, Output>(
  session: Session,
  operation: Operation<Schema, Output>,
  rawInput: z.input<Schema>,
): Promise<Output> {
  const input = checkOrThrow(operation.input, rawInput) as z.output<Schema>;
  if (operation.access === 'read') return operation.run(await openContext(session), input);

  return session.files.exclusive(async () => {
    const context = await openContext(session);
    const { problem } = context.control;
    // This refusal is not logged, because the broken map is what says where the log is.
    if (problem && (session.caller !== PERSON || stopsThePerson(problem))) {
      throw new SignoffError('refused', (t) => t.control.writesRefused(problem.message(t)));
    }
    if (!problem) await recover(context, RECOVERIES);
    try {
      if (operation.access === 'decide' && session.caller !== PERSON) {
        throw new SignoffError('refused', (t) => t.control.personOnly);
      }
      if (operation.access === 'write') checkNotPaused(context);
      return await withTidying(context, () => operation.run(context, input));
    } catch (error) {
      if (error instanceof SignoffError && error.code === 'refused') {
        await appendLog(context, { action: 'refused', summary: `${operation.name}: ${error.message}` });
      }
      throw error;
    }
  });
}

/** Reads the vault's rules afresh. */
export async function openContext(session: Session): Promise<Context> {
  return contextWith(session, await loadControlPlane(session.files));
}

export function contextWith(session: Session, control: ControlPlane): Context {
  return { ...session, control, recordTypes: RECORD_TYPES };
}
