import { diffLines } from '../../base/patch/diff-view';
import { parseEntryLine } from '../../base/text/entry-line';
import { inertCode } from '../../base/text/inert';
import type { ProposedChange } from './change';

/** The payload has it all. This much is for the eye, and keeps a large proposal under the size that syncs. */
const MAX_LINES = 300;
const MAX_CHARACTERS = 60_000;

export function renderDiff({ path, patch }: ProposedChange): string[] {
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

/** A fence stops Markdown, but neither Templater nor the reader of trails. */
function inertDiffLine(line: string): string {
  const shown = line.replace(/[^\t\P{Cc}]|[\u2028\u2029]/gu, ' ').replaceAll('<%', '<\\%');
  return parseEntryLine(shown) ? shown.replaceAll('·', '∙') : shown;
}
