import type * as z from 'zod/mini';
import type { Catalogue } from '../../locales/catalogue';
import { PERSON, type Caller } from '../base/caller';
import { SignoffError } from '../base/errors';
import { checkOrThrow } from '../base/validation';
import { withTidying } from '../review/tidy/in-passing';
import { appendLog } from '../writes/log/append-log';
import { recoverJournals } from '../writes/undo/recover';
import { loadControlPlane, type ControlPlane } from './control/control-plane';
import { stopsThePerson } from './control/find-route-map';
import { checkNotPaused } from './control/pause';
import type { Ports } from './ports';

/** One caller at one vault. */
export interface Session extends Ports {
  readonly caller: Caller;
  readonly t: Catalogue;
  /** Whether old records are tidied up in passing. Not in a hook, which must be quick, nor on a phone. */
  readonly tidies?: boolean;
}

export interface Context extends Session {
  readonly control: ControlPlane;
  /** Set while the person is the caller only by this agent's word. */
  readonly relayedBy?: string;
}

/** Something that can be done in a vault. Every door goes through `perform`, so none has rules of its own. */
export interface Operation<Schema extends z.ZodMiniType = z.ZodMiniType, Output = unknown> {
  readonly name: string;
  /**
   * `read` changes nothing, and `decide` is the person's alone. Agents may `write` unless they are paused, and always
   * `report`, which changes only records and the log.
   */
  readonly access: 'read' | 'report' | 'write' | 'decide';
  readonly input: Schema;
  run(context: Context, input: z.output<Schema>): Promise<Output>;
}

export function defineOperation<Schema extends z.ZodMiniType, Output>(
  operation: Operation<Schema, Output>,
): Operation<Schema, Output> {
  return operation;
}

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
