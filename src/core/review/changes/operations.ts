import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { shorten } from '../../base/text/inert';
import { filledText, textThat } from '../../base/validation';
import { planArchive } from '../../health/fixes/archive';
import { recordId } from '../../records/record';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { defineOperation } from '../../vault/operation';
import { checkSize } from '../../writes/check-content';
import { commitText } from '../../writes/commit';
import { checkWritable, destinationOf } from '../../writes/destination';
import { hashOf } from '../../writes/journal/reverse';
import { checkIsNew } from '../../writes/meant-note';
import { checkRequest, requestedText, requestFields } from '../../writes/request';
import { judgeChange } from '../../writes/verdict';
import { jobScope } from '../jobs/job-scope';
import { archiveChange, textChange } from '../proposals/change';
import { propose } from '../proposals/propose';

const origin = {
  reason: z.optional(z.string().check(z.trim(), z.maxLength(1000))),
  job: z.optional(recordId),
  run: z.optional(recordId),
};

export interface WriteResult {
  readonly outcome: 'written' | 'proposed';
  /** Of the log entry, for `undo`, or of the proposal. Null when the note already was as asked. */
  readonly id: string | null;
  readonly path: string;
  /** Opens the note, or the proposal, in Obsidian. */
  readonly link: string;
  readonly message: string;
  /** After a write: the note's hash, for the next `base`. */
  readonly hash?: string;
  readonly proposalPath?: string;
}

/** The one write path: resolve, check the policy, check the base, scan for secrets, then write or propose. */
export const writeNote = defineOperation({
  name: 'note.write',
  access: 'write',
  input: z.object({
    target: filledText,
    ...requestFields,
    base: z.optional(textThat((text) => /^[0-9a-f]{16,64}$/i.test(text), 'hash')),
    ...origin,
  }),
  run: async (
    context,
    { target, base, reason, job: jobId, run: runId, ...request },
  ): Promise<WriteResult> => {
    const { files, t } = context;
    const { mode } = request;
    checkRequest(request);
    const destination = await destinationOf(context, target);
    const { path } = destination;
    await checkWritable(context, destination);
    checkSize(path, request.text);
    const scope = await jobScope(context, jobId, destination, mode);
    const { rights, jobId: job } = scope;
    const run = await runOf(context, runId, path);

    const before = await files.readForEdit(path);
    if (before === null) await checkIsNew(context, path, mode === 'create');
    const hash = hashOf(before);
    if (base && base.slice(0, 16).toLowerCase() !== hash)
      throw new SignoffError('conflict', (t) => t.changes.wrongBase(path));
    const after = requestedText(before, request, path);
    const written = { outcome: 'written', path, link: linkTo(context, path) } as const;
    if (after === before) return { ...written, id: null, hash, message: t.changes.unchanged(path) };

    const why = judgeChange(context, rights, { path, mode, before, after, hasBase: base !== undefined });
    if (why) {
      const proposed = await propose(
        context,
        { ...textChange(path, before, after, request), reason, job, run },
        why,
      );
      await scope.list('propose');
      return proposed;
    }

    const [isDaily, day] = /^daily(?::([\d-]+))?$/i.exec(target) ?? [];
    if (isDaily && before === null && mode === 'append' && rights.write !== 'create') {
      const text = await (
        await import('../../assistant/daily/template-first')
      ).templateBefore(context, day, request);
      if (text !== undefined) {
        const about = { target, job: jobId, run: runId };
        await writeNote.run(context, { ...about, mode: 'create', text, reason: t.daily.made });
        return writeNote.run(context, { ...about, ...request, reason });
      }
    }

    const summary = reason || t.changes.summary(mode, shorten(request.key ?? request.heading ?? '', 80));
    const change = { path, before, after, isShared: mode === 'append' };
    const entry = await commitText(context, change, { action: 'write', summary, mode, job, run });
    await scope.list(before === null ? 'add' : 'write');
    return { ...written, id: entry.id, hash: entry.after, message: t.changes.written(path, before === null) };
  },
});

/** An agent's archiving is always a proposal. */
export const proposeArchive = defineOperation({
  name: 'note.propose-archive',
  access: 'write',
  input: z.object({ target: filledText, ...origin }),
  run: async (context, { target, job, run: runId, ...about }): Promise<WriteResult> => {
    const destination = await destinationOf(context, target);
    const { path } = destination;
    await checkWritable(context, destination);
    const scope = await jobScope(context, job, destination, 'archive');
    const run = await runOf(context, runId, path);
    const { to } = await planArchive(context, path);
    const change = archiveChange(path, await context.files.read(path), to);
    const proposed = await propose(
      context,
      { ...change, ...about, job: scope.jobId, run },
      context.t.rights.archiving,
    );
    await scope.list('propose');
    return proposed;
  },
});

/** Imported late, since most writes belong to no run. */
async function runOf(context: Context, run: string | undefined, path: string): Promise<string | undefined> {
  return run === undefined
    ? undefined
    : (await import('../../monitoring/schedules/allowed-paths')).holdToSurface(context, run, path);
}
