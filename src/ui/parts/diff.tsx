import type { ComponentChild } from 'preact';
import type { Patch } from '../../core/base/patch/patch';
import type { DiffSource } from '../../core/markdown/diff/diff-rows';
import { useUi } from '../ui-context';
import { Collapsed, Line, Property } from './diff-parts/rows';
import { sectionsOf, type Section } from './diff-parts/sections';
import { Table } from './diff-parts/table';
import { useRows } from './diff-parts/use-rows';

interface Props extends DiffSource {
  /** A new object starts the diff anew, with everything collapsed again. */
  readonly patch: Patch;
  /** Draws the buttons for a hunk, given its index in the patch. */
  readonly actions?: (hunk: number) => ComponentChild;
}

/** Shows a change to a text. Each hunk is a focusable element with `data-hunk`. */
export function Diff({ patch, actions, ...source }: Props) {
  const { t } = useUi();
  const { rows, hasMore, showMore, expand } = useRows(patch, source);
  if (rows.length === 0) return null;
  const sections = sectionsOf(rows);
  const lastHunk = sections.reduce((last, { hunk }) => hunk ?? last, -1);

  const draw = (block: Section['blocks'][number]) => {
    if (block.type === 'line') return <Line key={block} row={block} />;
    if (block.type === 'property') return <Property key={block} row={block} />;
    if (block.type === 'table') return <Table key={block.rows[0]} {...block} />;
    if (block.type === 'remark')
      return (
        <div key={block} class="signoff-diff-remark">
          {t.diff.remarks[block.remark]}
        </div>
      );
    const onExpand = (button: HTMLElement) => {
      // The button is about to go, and the focus would fall back to the top of the page.
      button.closest<HTMLElement>('.signoff-diff-section')?.focus({ preventScroll: true });
      expand(block);
    };
    return <Collapsed key={block} row={block} onExpand={onExpand} />;
  };

  return (
    <div class="signoff-diff">
      <div class="signoff-diff-sections">
        {sections.map(({ key, hunk, blocks }) =>
          hunk === undefined ? (
            <div key={key} class="signoff-diff-section" tabIndex={-1}>
              <div>{blocks.map(draw)}</div>
            </div>
          ) : (
            <div
              key={key}
              class="signoff-diff-section"
              data-hunk={hunk}
              role="group"
              // Obsidian would show an `aria-label` as a tooltip, over the text that is being read.
              aria-description={t.diff.hunk(patch.hunks[hunk]?.line ?? 1)}
              tabIndex={actions ? 0 : -1}
              // Whoever moves from hunk to hunk by keyboard must always find a next one.
              onFocus={hasMore && hunk === lastHunk ? showMore : undefined}
            >
              <div>{blocks.map(draw)}</div>
              {actions && <div class="signoff-diff-actions">{actions(hunk)}</div>}
            </div>
          ),
        )}
      </div>
      {hasMore && (
        <button type="button" class="signoff-plain signoff-more" onClick={showMore}>
          {t.diff.showMore(patch.hunks.length - 1 - lastHunk)}
        </button>
      )}
    </div>
  );
}

export function LineCounts({ added, removed }: { added: number; removed: number }) {
  const { t } = useUi();
  if (added + removed === 0) return null;
  return (
    <span class="signoff-line-counts" role="img" aria-label={t.proposals.counts(added, removed)}>
      {added > 0 && <span class="is-added">+{added}</span>}
      {removed > 0 && <span class="is-removed">−{removed}</span>}
    </span>
  );
}
