import { SignoffError } from '../base/errors';
import { hashOf } from '../base/hash';
import type { Words } from '../base/stored-phrase';
import { shorten } from '../base/text/inert';
import type { Context } from '../vault/context';
import { linkTo } from '../vault/link-to';
import { checkSize } from '../writes/check-content';
import { checkWrite, openForWrite } from '../writes/check-write';
import { commitText } from '../writes/commit';
import { checkIsNew, destinationOf } from '../writes/destination';
import type { LogEntry } from '../writes/log/log-entry';
import { existingOrNew } from '../writes/meant-note';
import { checkRequest, requestedText, type EditRequest } from '../writes/request';
import { jobScope } from './jobs/job-scope';
import { textChange, type ProposedChange } from './proposals/change';
import { propose, type WriteResult } from './proposals/propose';

/** Refuses a path that the scheduled run may not write, and otherwise returns the run's id for the log. */
export type RunScope = (path: string) => Promise<string>;

export interface WriteRequest extends EditRequest {
  readonly target: string;
  /** The hash of the note as the writer read it. */
  readonly base?: string;
}

/** Why a write is made, and as part of what. */
export interface WriteOrigin {
  readonly reason?: string;
  readonly job?: string;
  readonly run?: RunScope;
  /** Goes into the log entry if the change is written. */
  readonly logFields?: Pick<LogEntry, 'group' | 'promotes' | 'store'>;
  /** Goes into the proposal if the change is proposed instead. */
  readonly proposalFields?: Partial<ProposedChange>;
  /** The text to create a missing note with before appending to it, if there is one. */
  readonly template?: () => Promise<string | undefined>;
}

/** Every write that an agent asks for goes through here, and ends as a logged change, a proposal or a refusal. */
export async function writeOrPropose(
  context: Context,
  { target, base, ...request }: WriteRequest,
  { template, ...origin }: WriteOrigin = {},
): Promise<WriteResult> {
  const { t } = context;
  const { mode } = request;
  const { reason } = origin;
  checkRequest(request);
  const file = await openForWrite(
    context,
    await (mode === 'create' ? destinationOf : existingOrNew)(context, target),
  );
  const { path, text: before } = file;
  checkSize(path, request.text);
  const scope = await jobScope(context, origin.job, file, mode);
  const { rights, isInApprovedJob, jobId: job } = scope;
  const run = await origin.run?.(path);

  if (before === null) await checkIsNew(context, path, mode === 'create');
  const hash = hashOf(before);
  if (base && base.slice(0, 16).toLowerCase() !== hash)
    throw new SignoffError('conflict', (t) => t.changes.wrongBase(path));
  const after = requestedText(before, request, path);
  const written = { outcome: 'written', path, link: linkTo(context, path) } as const;
  if (after === before) return { ...written, id: null, hash, message: t.changes.unchanged(path) };

  const why = checkWrite(
    context,
    { ...file, rights },
    { mode, after, lacksBase: base === undefined, isInApprovedJob },
  );
  if (why) {
    const change = {
      ...textChange(path, before, after, request),
      reason,
      job,
      run,
      ...origin.proposalFields,
    };
    const proposed = await propose(context, change, why);
    await scope.list('propose');
    return proposed;
  }

  // Skip the template under the `create` rule, where the append that follows it would become a proposal.
  const text =
    before === null && mode === 'append' && rights.write !== 'create' ? await template?.() : undefined;
  if (text !== undefined) {
    await writeOrPropose(context, { target, mode: 'create', text }, { ...origin, reason: t.daily.made });
    return writeOrPropose(context, { target, ...request }, origin);
  }

  const summary: Words =
    reason || ((t) => t.changes.summary(mode, shorten(request.key ?? request.heading ?? '', 80)));
  const entry = await commitText(
    context,
    { path, before, after },
    { action: 'write', summary, mode, job, run, ...origin.logFields },
  );
  await scope.list(before === null ? 'add' : 'write');
  return { ...written, id: entry.id, hash: entry.after, message: t.changes.written(path, before === null) };
}
