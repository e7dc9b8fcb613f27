import { PERSON } from '../../base/caller';
import { phraseOf, SignoffError } from '../../base/errors';
import { jsonHash } from '../../base/hash';
import { pathAfter, reverseOf, type Move } from '../../base/move';
import { comparablePath } from '../../base/paths';
import { inertCode } from '../../base/text/inert';
import { linksIn } from '../../markdown/links/without-links';
import { isControlFile } from '../../vault/config/rights';
import { isScriptName } from '../../vault/config/scripts';
import { isPrivate } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { commitMove } from '../../writes/move/commit-move';
import { planMove, type LinkEdit, type MovePlan } from '../../writes/move/plan-move';
import type { ProposedChange } from '../proposals/change';
import type { ChangeKind, ProposalPreview } from '../proposals/change-kind';
import { checkMove, checkNotNamedByRule } from './check-move';
import { checkPaths } from './resolve-move';

/** The review says how many there are in all. */
const MOST_LISTED = 30;

/** Moves a file or a folder. Its links are worked out when it is approved, so later edits do not outdate it. */
export const moveChange: ChangeKind = {
  matches: ({ mode }) => mode === 'move',
  relayKind: 'proposal',
  movesPath: true,
  verb: () => 'Move',
  render: ({ path, to = '' }) => [`Move ${inertCode(path)} to ${inertCode(to)}.`],

  async fit({ files }, change) {
    const { from, to } = moveOf(change);
    const find = (path: string) => files.locate(path).catch(() => undefined);
    const [source, target] = [await find(from), await find(to)];
    if (!source?.kind || source.path !== from) return { outdatedReason: (t) => t.proposals.noteGone(from) };
    const isTaken = target?.kind && comparablePath(from) !== comparablePath(to);
    return isTaken ? { outdatedReason: (t) => t.files.taken(to) } : { text: '' };
  },

  async preview(context, change, fitted) {
    const { t } = context;
    const remark = t.proposals.moves(moveOf(change).to);
    if (!fitted) return { remark };
    try {
      return { remark, ...previewOf(context, await planMove(context, moveOf(change))) };
    } catch (error) {
      if (!(error instanceof SignoffError)) throw error;
      return { remark, warnings: [phraseOf(error)(t)] };
    }
  },

  async write(context, { change, author, details }) {
    // The rules, or the proposal's own text, may have been edited since it was proposed.
    const asAuthor = { ...context, caller: author };
    const move = moveOf(change);
    await checkPaths(asAuthor, move);
    checkNotNamedByRule(asAuthor, move);
    const plan = await planMove(context, move);
    await checkMove(asAuthor, plan);
    await commitMove(context, plan, { ...details, action: 'note.move', mode: undefined });
  },
};

/** `base` is the hash of a note, so that a rejected move can be asked for again once the note has changed. */
export function proposedMove({ from, to }: Move, base: string | undefined): ProposedChange {
  const request = jsonHash({ path: from, mode: 'move', to }).slice(0, 16);
  return { path: from, mode: 'move', request, base: base ?? null, patch: { hunks: [] }, to };
}

function moveOf({ path, to = path }: ProposedChange): Move {
  return { from: path, to };
}

function previewOf({ control, caller, t }: Context, plan: MovePlan): Partial<ProposalPreview> {
  const isShown = (path: string) => caller === PERSON || !isPrivate(control, path);
  const pathNow = ({ path }: LinkEdit) => pathAfter(reverseOf(plan), path);
  const held = plan.files.filter((path) => path !== plan.from && isShown(path));
  const edits = plan.edits.filter((edit) => isShown(pathNow(edit)));
  const listed = (lines: string[]) => [
    ...lines.slice(0, MOST_LISTED),
    ...(lines.length > MOST_LISTED ? [t.moves.more(lines.length - MOST_LISTED)] : []),
  ];
  const links = edits.map(firstChangedLink);
  // Most notes have the same link, which is shown once.
  const linkAt = (at: number) => (links[at] === links[at - 1] ? '' : links[at]);
  const touched = [...plan.files, ...edits.map(pathNow)];
  const ruling = touched.find((path) => isControlFile(control, path));
  return {
    lists: [
      {
        label: t.moves.holds(held.length),
        lines: listed(held.map((path) => path.slice(plan.from.length + 1))),
      },
      {
        label: t.moves.relinks(edits.length),
        lines: listed(edits.map((edit, at) => pathNow(edit) + (linkAt(at) ?? ''))),
      },
    ].filter(({ lines }) => lines.length > 0),
    warnings: [
      ...(ruling === undefined ? [] : [t.moves.touchesControlFile(ruling)]),
      ...(plan.files.some(isScriptName) ? [t.moves.movesScript] : []),
    ],
  };
}

function firstChangedLink({ before, after }: LinkEdit): string {
  const [old, fresh] = [linksIn(before), linksIn(after)];
  const at = old.findIndex((link, index) => link !== fresh[index]);
  const shown = (link = '') => link.replace(/^\]\((.*)\)$|^"\w+":\s*"(.*)"$/s, '$1$2');
  return at < 0 ? '' : `: ${shown(old[at])} → ${shown(fresh[at])}`;
}
