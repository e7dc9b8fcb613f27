import type * as z from 'zod/mini';
import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { checkOrThrow } from '../base/validation';
import { withTidying } from '../review/tidy/in-passing';
import { loadControlPlane } from '../vault/config/control-plane';
import { stopsThePerson } from '../vault/config/find-route-map';
import { checkNotPaused } from '../vault/config/pause';
import type { Context, Session } from '../vault/context';
import type { Operation } from '../vault/operation';
import { recoverJournals } from '../writes/journal/recover';
import { appendLog } from '../writes/log/append-log';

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
    // Not logged, since it is the map that says where the log is.
    if (problem && (session.caller !== PERSON || stopsThePerson(problem))) {
      throw new SignoffError('refused', (t) => t.control.writesRefused(problem.message(t)));
    }
    if (!problem) await recoverJournals(context);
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

export async function openContext(session: Session): Promise<Context> {
  return { ...session, control: await loadControlPlane(session.files) };
}
