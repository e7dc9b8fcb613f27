import * as z from 'zod/mini';
import { SignoffError } from '../base/errors';
import { hashOf } from '../base/hash';
import type { Move } from '../base/move';
import { isTextFile, isWithin } from '../base/paths';
import type { Words } from '../base/stored-phrase';
import { filledText } from '../base/validation';
import { findNamedNotes } from '../health/mentions/named-notes';
import { readMentions } from '../health/mentions/read-mentions';
import { createLinkResolver } from '../markdown/links/link-resolver';
import { runScope } from '../monitoring/schedules/allowed-paths';
import { jobScope } from '../review/jobs/job-scope';
import { checkMove, checkNotNamedByRule, type MoveScope } from '../review/moves/check-move';
import { proposedMove } from '../review/moves/move-change';
import { resolveMove } from '../review/moves/resolve-move';
import { propose, type WriteResult } from '../review/proposals/propose';
import type { Context } from '../vault/context';
import { linkTo } from '../vault/link-to';
import { defineOperation } from '../vault/operation';
import { locateWithRights } from '../writes/destination';
import { commitMove } from '../writes/move/commit-move';
import { DraftVault } from '../writes/move/draft-vault';
import { planMove } from '../writes/move/plan-move';
import { originFields } from './write';

/** `path` is where the file is now: at `to` if it was moved, and at `from` if the move was proposed. */
export interface MoveResult extends WriteResult, Move {
  /** The notes whose links were rewritten, which whoever read them before must read again. */
  readonly relinked: readonly string[];
}

export const moveNote = defineOperation({
  name: 'note.move',
  access: 'write',
  input: z.object({ from: filledText, to: filledText, ...originFields }),
  run: async (context, { reason, job: jobId, run: runId, ...asked }): Promise<MoveResult> => {
    const { t } = context;
    const move = await resolveMove(context, asked);
    const { from, to } = move;
    checkNotNamedByRule(context, move);
    const draft = new DraftVault(context);
    const plan = await planMove(context, move, draft);
    checkNotSpelledOut(context, move, await draft.files());

    const inRun = runScope(context, runId);
    const scope: MoveScope = async (destination) => {
      await inRun?.(destination.path);
      return (await jobScope(context, jobId, destination, 'move')).rights;
    };
    const why = await checkMove(context, plan, scope);
    const path = why === undefined ? to : from;
    const inJob = await jobScope(
      context,
      jobId,
      { ...(await locateWithRights(context, path)), path },
      'move',
    );
    const origin = { job: inJob.jobId, run: await inRun?.(path) };

    if (why !== undefined) {
      const change = { ...proposedMove(move, await hashAt(context, from)), reason, ...origin };
      const proposed = await propose(context, change, why);
      await inJob.list('propose');
      return { ...proposed, from, to, relinked: [] };
    }
    const summary: Words = reason || ((t) => t.moves.summary(from, to));
    const { id } = await commitMove(context, plan, { action: 'note.move', summary, ...origin });
    await inJob.list('write');
    const relinked = plan.edits.map((edit) => edit.path);
    const [link, message] = [linkTo(context, to), t.moves.moved(from, to, relinked.length)];
    return {
      outcome: 'written',
      id,
      path,
      link,
      message,
      hash: await hashAt(context, to),
      from,
      to,
      relinked,
    };
  },
});

/** A link in the instructions follows like any other. A plain path there would send agents to the old place. */
function checkNotSpelledOut({ control }: Context, { from }: Move, files: readonly string[]): void {
  const mentions = readMentions(control).filter(({ form }) => form !== 'link');
  for (const [path, namedIn] of findNamedNotes(control, control.routes, mentions, createLinkResolver(files)))
    if (isWithin(path, from)) throw new SignoffError('refused', (t) => t.moves.spelledOut(path, namedIn));
}

async function hashAt({ files }: Context, path: string): Promise<string | undefined> {
  return isTextFile(path) ? hashOf(await files.read(path).catch(() => null)) : undefined;
}
