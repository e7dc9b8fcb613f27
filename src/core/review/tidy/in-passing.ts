import { SignoffError } from '../../base/errors';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { logPath } from '../../writes/log/append-log';

/** Nothing runs by itself, so tidying up follows a writer's first logged change of the day. */
export async function withTidying<Result>(context: Context, work: () => Promise<Result>): Promise<Result> {
  const { files, control, caller, tidies } = context;
  if (!tidies || control.policy.tidy === false || !control.mapPath || control.problem || control.pause)
    return work();
  const log = logPath(context, { at: today(context), agent: caller });
  const isFirst = !(await files.stat(log));
  const result = await work();
  try {
    if (isFirst && (await files.stat(log))) await (await import('./operations')).tidyInPassing(context);
  } catch (error) {
    // The change is made, and must not look as if it had failed. `signoff tidy` names what stands in the way.
    if (!(error instanceof SignoffError)) throw error;
  }
  return result;
}
