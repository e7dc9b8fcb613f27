import type * as z from 'zod/mini';
import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { check, describeInForm } from '../base/validation';
import { withTidying } from '../review/tidy/operations';
import {
  asAgentsSee,
  loadControlPlane,
  rememberRules,
  type ControlPlane,
} from '../vault/config/control-plane';
import { dayNamesOfVault } from '../vault/config/daily-language';
import { stopsThePerson } from '../vault/config/find-route-map';
import { checkNotPaused } from '../vault/config/rights';
import { hasExclusions, withholdExcluded } from '../vault/config/withhold';
import type { Context, Session } from '../vault/context';
import type { Operation } from '../vault/operation';
import { joinReplica } from '../vault/replica';
import { recover } from '../writes/journal/pending';
import { appendLog } from '../writes/log/append-log';
import { updateDerivedFiles } from './derived-files';
import { RECORD_TYPES, RECOVERIES } from './registry';
import { addRecordFormats } from './setup/record-formats';

/** Runs an operation by the vault's rules. */
export async function perform<Schema extends z.ZodMiniType, Output>(
  session: Session,
  operation: Operation<Schema, Output>,
  rawInput: z.input<Schema>,
): Promise<Output> {
  const { value, problems } = check(operation.input, rawInput);
  if (problems) throw new SignoffError('invalid-input', describeInForm(problems));
  const input = value as z.output<Schema>;
  const run = (context: Context) =>
    context.caller !== PERSON && hasExclusions(context.control)
      ? runWithholding(context, operation, input)
      : operation.run(context, input);
  if (operation.access === 'read') {
    const context = await openContext(session);
    // An excluded folder that nothing has noted would lie open to the next read once it is renamed.
    if (context.control.exclude.length > 0) await rememberRules(context.files, context.control);
    return run(context);
  }
  if (operation.isUnstoppable) return runIfAllowed(await openContext(session), operation, run);

  return session.files.exclusive(async () => {
    const context: Context = { ...(await openContext(session)), changedKinds: new Set() };
    const { problem } = context.control;
    await rememberRules(context.files, context.control);
    // The history must not take this device's log for another computer's.
    await joinReplica(context).catch(() => undefined);
    // This refusal is not logged, because the broken map is what says where the log is.
    if (problem && (session.caller !== PERSON || (stopsThePerson(problem) && !operation.mendsRules))) {
      throw new SignoffError('refused', (t) => t.control.writesRefused(problem.message(t)));
    }
    if (!problem) await recover(context, RECOVERIES);
    const output = await runIfAllowed(context, operation, () => withTidying(context, () => run(context)));
    if (operation.addsRecords) await addRecordFormats(context);
    await updateDerivedFiles(context, operation);
    return output;
  });
}

/** Keeps excluded paths out of an agent's answer or error. They may have been stored long before they were excluded. */
async function runWithholding<Schema extends z.ZodMiniType, Output>(
  context: Context,
  operation: Operation<Schema, Output>,
  input: z.output<Schema>,
): Promise<Output> {
  const withhold = <Value>(value: Value) => withholdExcluded(context.control, value, JSON.stringify(input));
  try {
    const output = await operation.run({ ...context, withholds: operation.access === 'read' }, input);
    return operation.isVerbatim ? output : withhold(output);
  } catch (error) {
    throw error instanceof SignoffError
      ? new SignoffError(error.code, (t) => withhold(error.phrase(t)))
      : error;
  }
}

/** Logs any refusal, also one that `run` throws. */
async function runIfAllowed<Output>(
  context: Context,
  { name, access }: Pick<Operation, 'name' | 'access'>,
  run: (context: Context) => Promise<Output>,
): Promise<Output> {
  try {
    if (access === 'decide' && context.caller !== PERSON)
      throw new SignoffError('refused', (t) => t.control.personOnly);
    if (access === 'write') checkNotPaused(context);
    return await run(context);
  } catch (error) {
    if (error instanceof SignoffError && error.code === 'refused')
      await appendLog(context, { action: 'refused', summary: (t) => `${name}: ${error.phrase(t)}` });
    throw error;
  }
}

/** Reads the vault's rules afresh. */
export async function openContext(session: Session): Promise<Context> {
  const context = contextWith(session, await loadControlPlane(session));
  return { ...context, dayNames: await dayNamesOfVault(context) };
}

export function contextWith(session: Session, control: ControlPlane): Context {
  return {
    ...session,
    control: session.caller === PERSON ? control : asAgentsSee(control),
    recordTypes: RECORD_TYPES,
  };
}
