import { MarkdownRenderChild } from 'obsidian';
import { openReview } from '../core/app/views/operations';
import type { RecordRow } from '../core/app/views/record-view';
import { isWithin } from '../core/base/paths';
import { finishedFolder } from '../core/vault/config/system-folders';
import { SetsBehind } from './changes/sets-behind';
import { ChangePreview } from './parts/change-preview';
import { LineCounts } from './parts/diff';
import { Callout } from './parts/messages';
import { RecordActions } from './parts/record-actions';
import { Age, Byline, RiskBadge, StatusLabel } from './parts/record-labels';
import { mount, unmount, useSnapshot, useUi, type UiContext } from './ui-context';
import { useAsync } from './use-async';

/** The `signoff` code block: the review bar of the note that holds it. What the block contains is never read. */
export class ReviewBlock extends MarkdownRenderChild {
  constructor(
    containerEl: HTMLElement,
    private readonly ui: UiContext,
    private readonly notePath: string,
  ) {
    super(containerEl);
  }

  override onload(): void {
    // The bar is given the file and not its path, since Obsidian does not draw the block again when its note is
    // renamed.
    const note = this.ui.app.vault.getFileByPath(this.notePath) ?? { path: this.notePath };
    mount(this.containerEl, this.ui, <ReviewBar note={note} />);
  }

  override onunload(): void {
    unmount(this.containerEl);
  }
}

function ReviewBar({ note: { path } }: { note: { path: string } }) {
  const { t } = useUi();
  const { overview, control } = useSnapshot();
  const isTidied = control?.folders.homes.some((signoff) => isWithin(path, finishedFolder({ signoff })));
  const row = overview?.rows.find((each) => each.path === path || each.copies.includes(path));
  const problem = overview?.unreadable.find((each) => each.path === path);
  return (
    <div class="signoff signoff-bar">
      {row && (
        <>
          <div class="signoff-bar-row">
            <div class="signoff-item-meta">
              <RiskBadge row={row} />
              {row.change && <LineCounts {...row.change} />}
              <StatusLabel status={row.label} />
              <Byline row={row} />
              <Age since={row.since} />
            </div>
            <RecordActions row={row} />
          </div>
          {row.remark && <p class="signoff-item-text">{row.remark}</p>}
          {row.change && row.needsPerson && <LiveDiff row={row} />}
          <SetsBehind row={row} />
          {row.path !== path && <p class="signoff-item-text">{t.review.copyOf}</p>}
        </>
      )}
      {problem && <Callout tone="warning">{problem.message}</Callout>}
      {!row && !problem && (
        <span class="signoff-byline">
          {isTidied ? t.review.tidied : overview ? t.review.notARecord : t.dashboard.loading}
        </span>
      )}
    </div>
  );
}

/**
 * Shows a proposal's diff. It is read again with each new `row`, since one comes whenever the proposal or its note
 * changes.
 */
function LiveDiff({ row }: { row: RecordRow }) {
  const ui = useUi();
  // The bar says so itself when the record cannot be read.
  const preview = useAsync(() => ui.perform(openReview, { id: row.id }), [row]).result?.preview;
  return preview ? <ChangePreview preview={preview} /> : null;
}
