import { hashOf } from '../../base/hash';
import { applyPatch } from '../../base/patch/apply-patch';
import { diffLines } from '../../base/patch/diff-lines';
import { makePatch } from '../../base/patch/make-patch';
import { parseEntryLine } from '../../base/text/entry-line';
import { inertCode } from '../../base/text/inert';
import { addsRunnableCode } from '../../markdown/runnable-code';
import { isControlFile } from '../../vault/config/rights';
import { isScript } from '../../vault/config/scripts';
import type { Context } from '../../vault/context';
import { commitText, type TextChange, type WriteDetails } from '../../writes/commit';
import type { ProposedChange } from './change';
import type { ChangeKind } from './change-kind';
import { fitPatch } from './fit-patch';

const VERBS: Partial<Record<ProposedChange['mode'], string>> = {
  create: 'Create',
  append: 'Add to',
  replace: 'Rewrite',
};

/** A change to the text of one note. A change that no other kind matches is of this kind. */
export const editChange: ChangeKind = {
  matches: () => true,
  relayKind: 'proposal',
  verb: ({ base, mode }) => VERBS[base === null ? 'create' : mode] ?? 'Edit',
  render: renderDiff,
  fit: fitPatch,

  preview({ control, t }, { path, base, patch }, fitted) {
    if (!fitted) return {};
    const { current, text } = fitted;
    const hash = hashOf(current) ?? null;
    const isAsProposed = hash === base && applyPatch(current ?? '', patch) === text;
    return {
      patch: isAsProposed ? patch : makePatch(current ?? '', text),
      base: hash,
      warnings: [
        ...(text !== current && addsRunnableCode(path, current, text) ? [t.proposals.runsCode] : []),
        ...(text !== current && isScript(path, text) && !addsRunnableCode(path, current, text)
          ? [t.proposals.script]
          : []),
        ...(isControlFile(control, path) ? [t.proposals.controlFile] : []),
      ],
      remark: text === current ? t.proposals.alreadyThere : isAsProposed ? undefined : t.proposals.merged,
    };
  },

  write: async (context, { details }, fittedText) => commitIfChanged(context, await fittedText(), details),
};

export function changeKindOf(kinds: readonly ChangeKind[], change: ProposedChange): ChangeKind {
  return kinds.find((kind) => kind.matches(change)) ?? editChange;
}

export async function commitIfChanged(
  context: Context,
  change: TextChange,
  details: WriteDetails,
): Promise<void> {
  if (change.after !== change.before) await commitText(context, change, details);
}

/** Limits on the displayed diff, which keep a large proposal small enough to sync. The payload has the full patch. */
const MAX_LINES = 300;
const MAX_CHARACTERS = 60_000;

function renderDiff({ path, patch }: ProposedChange): string[] {
  const all = diffLines(patch);
  // Whole lines only: cutting one short could cut off just what has changed.
  let room = MAX_CHARACTERS;
  const lines = all
    .slice(0, MAX_LINES)
    .filter((line) => (room -= line.length) >= 0)
    .map(inertDiffLine);
  const longestRun =
    lines
      .join('\n')
      .match(/`+/g)
      ?.reduce((most, run) => Math.max(most, run.length), 0) ?? 0;
  const fence = '`'.repeat(Math.max(3, longestRun + 1));
  const rest =
    all.length > lines.length ? ['', `The other ${all.length - lines.length} lines are in the payload.`] : [];
  return [`In ${inertCode(path)}:`, '', `${fence}diff`, ...lines, fence, ...rest];
}

/** Escapes Templater tags and lookalike trail lines, which are still read inside a code fence. */
function inertDiffLine(line: string): string {
  const shown = line.replace(/[^\t\P{Cc}]|[\u2028\u2029]/gu, ' ').replaceAll('<%', '<\\%');
  return parseEntryLine(shown) ? shown.replaceAll('·', '∙') : shown;
}
