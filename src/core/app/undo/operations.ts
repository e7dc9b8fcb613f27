import * as z from 'zod/mini';
import { promotedIn } from '../../assistant/memory/promotion';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { makePatch } from '../../base/patch/make-patch';
import type { Collision } from '../../base/patch/merge';
import type { Patch } from '../../base/patch/patch';
import { decodeUtf8 } from '../../base/text/decode';
import { filledText } from '../../base/validation';
import { changesOf, type ChangeSet } from '../../history/sets/change-sets';
import { textOf } from '../../history/sets/file-texts';
import { takeSnapshot } from '../../history/snapshot';
import { CHOICES, type Revert } from '../../history/undo/plan-revert';
import { loadAudit, type Audit } from '../../monitoring/audit/findings';
import { followUndo, reverseOfFold } from '../../review/facts/fold-proposal';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { commitText } from '../../writes/commit';
import type { LogEntry } from '../../writes/log/log-entry';
import { commitMove } from '../../writes/move/commit-move';
import { filesAt, findSet } from '../changes/find-set';
import type { UndoChoice } from './chosen-entries';
import { planUndo, type UndoStep } from './plan-undo';
import { effectOfRevert, planSetUndo, undoSet } from './undo-set';

const input = z.object({
  id: z.optional(filledText),
  job: z.optional(filledText),
  run: z.optional(filledText),
  paths: z.optional(z.array(filledText)),
  hunks: z.optional(z.array(z.int())),
  keep: z.optional(z.enum(CHOICES)),
  choices: z.optional(z.record(z.string(), z.enum(CHOICES))),
  shown: z.optional(z.string()),
});

export type UndoInput = z.output<typeof input>;

/** Nobody reads more diffs than this before answering, and each needs two copies to be read. */
const MOST_PATCHES = 50;

/** What an undo would do to one file. */
export interface UndoPreview {
  readonly path: string;
  readonly effect: string;
  readonly patch: Patch;
  /** The write that is undone, unless it is a change set. */
  readonly entry?: LogEntry;
  /** The path by which `choices` names the file, if the person has to choose. */
  readonly collidesAs?: string;
  readonly collisions?: readonly Collision[];
}

/** Shows what an undo by the person would change, without making it. */
export const previewUndo = defineOperation({
  name: 'undo.preview',
  access: 'read',
  input,
  run: async (given, choice): Promise<UndoPreview[]> => {
    const context = { ...given, caller: PERSON };
    const audit = await loadAudit(context);
    const target = targetOf(context, audit, choice);
    if (!('changes' in target))
      return (await planUndo(context, target)).map((step) => ({
        entry: step.entry,
        path: step.path,
        effect: effectOf(context, step),
        patch: step.kind === 'text' ? makePatch(step.before ?? '', step.after ?? '') : { hunks: [] },
      }));
    const reverts = await planSetUndo(context, audit, target, choice).reverts;
    const previews = [];
    for (const revert of reverts.sort((a, b) => Number(Boolean(b.obstacle)) - Number(Boolean(a.obstacle)))) {
      const { path, listed, obstacle, collisions } = revert;
      const patch: Patch =
        previews.length < MOST_PATCHES ? await patchOf(context, audit, revert) : { hunks: [] };
      previews.push({
        path,
        effect: effectOfRevert(context, revert),
        patch,
        collidesAs: obstacle && listed,
        collisions,
      });
    }
    return previews;
  },
});

export const undo = defineOperation({
  name: 'undo',
  access: 'write',
  mendsRules: true,
  input,
  run: async (context, choice) => {
    let audit = await loadAudit(context);
    let target = targetOf(context, audit, choice);
    if ('changes' in target) {
      await takeSnapshot(context);
      target = targetOf(context, (audit = await loadAudit(context)), choice);
    }
    if (!('changes' in target)) return { undone: await undoWrites(context, target), skipped: [] };
    const { id, done, skipped } = await undoSet(context, audit, target, choice);
    const undoes = target.id;
    return {
      undone: done.map((revert) => ({
        id,
        undoes,
        path: revert.to,
        effect: effectOfRevert(context, { ...revert, obstacle: undefined }),
      })),
      skipped,
    };
  },
});

/** The person undoes a change set as a whole. An agent's undo of one is that of its logged writes, with their checks. */
function targetOf(
  { caller }: Context,
  audit: Audit,
  { id, job, run, paths }: UndoInput,
): ChangeSet | UndoChoice {
  if ([id, job, run].filter(Boolean).length !== 1)
    throw new SignoffError('invalid-input', (t) => t.undo.chooseOne);
  const name = id ?? job ?? run ?? '';
  const set =
    findSet(audit, name) ??
    audit.sets.find(({ actor, changes }) =>
      actor?.basis === 'undo'
        ? actor.entry === name && !actor.session
        : // What was done through the shell has no logged writes to undo.
          changes.some(
            (change) =>
              change.actor?.basis === 'guess' &&
              (change.actor.entry === name || (caller === PERSON && actor?.run === name)),
          ),
    );
  if (!set) return { id, job, run, paths };
  if (caller === PERSON) return set;
  const actors = filesAt(set, paths)
    .flatMap(changesOf)
    .map(({ actor }) => actor);
  if (
    !actors.every(
      (actor) => actor?.by === caller && ['logged', 'undo'].includes(actor.basis) && !actor.isMixed,
    )
  )
    throw new SignoffError('refused', (t) => t.history.notSurelyYours(set.id));
  return { id: set.id, entries: actors.flatMap((actor) => actor?.entry ?? []) };
}

async function undoWrites(context: Context, choice: UndoChoice) {
  const undone = [];
  const session = context.ids.next();
  for (const step of await planUndo(context, choice, () => takeSnapshot(context))) {
    const { entry, path } = step;
    const fold = reverseOfFold(entry);
    const { summary, says, group, promotes, store } = entry;
    const whose = entry.author ?? entry.agent;
    const details = {
      action: 'undo',
      summary,
      says,
      undoes: entry.id,
      whose,
      group,
      promotes,
      store,
      session,
      ...fold,
    };
    // The handoff is reopened first, so that a crash between the writes cannot leave it `folded` without its facts.
    if (fold?.mode === 'unfold') await followUndo(context, fold.mode, fold.handoff);
    const { id } = await (step.kind === 'move'
      ? commitMove(context, step.plan, details)
      : commitText(context, step, details));
    if (fold?.mode === 'fold') await followUndo(context, fold.mode, fold.handoff);
    undone.push({
      id,
      undoes: entry.id,
      path: step.kind === 'move' ? step.to : path,
      effect: effectOf(context, step),
    });
  }
  return undone;
}

async function patchOf(
  context: Context,
  { history }: Audit,
  { path, current, result, bytes }: Revert,
): Promise<Patch> {
  if (current === result) return { hunks: [] };
  const before =
    (await textOf(context, history, current)) ??
    (await context.files.readForEdit(path).catch(() => undefined));
  const after = bytes ? decodeUtf8(bytes) : await textOf(context, history, result);
  return before === undefined || after === undefined ? { hunks: [] } : makePatch(before ?? '', after ?? '');
}

function effectOf(context: Context, step: UndoStep): string {
  const onNote = effectOnNote(context, step);
  if (promotedIn(step.entry)?.isCopy && step.entry.action === 'write')
    return `${onNote} ${context.t.memory.onlyCopied}`;
  return step.entry.mode === 'fold' ? `${onNote} ${context.t.undo.effects.unfolds}` : onNote;
}

function effectOnNote({ t }: Context, step: UndoStep): string {
  if (step.kind === 'move') {
    const { length } = step.plan.edits;
    return t.undo.effects.moves(step.to) + (length > 0 ? ` ${t.moves.linksFollowBack(length)}` : '');
  }
  if (step.after === step.before) return t.undo.effects.none;
  return step.after === null
    ? t.undo.effects.removes
    : step.exact
      ? t.undo.effects.restores
      : t.undo.effects.merges;
}
