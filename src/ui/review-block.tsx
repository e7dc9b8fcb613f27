import { MarkdownRenderChild } from 'obsidian';
import { openReview } from '../core/app/views/operations';
import type { RecordRow } from '../core/app/views/record-view';
import { useDesk, useSnapshot, type Desk } from './desk';
import { mount, unmount } from './mount';
import { LineCounts } from './parts/diff';
import { Callout } from './parts/messages';
import { ProposedChange } from './parts/proposed-change';
import { RecordActions } from './parts/record-actions';
import { Age, Byline, RiskBadge, StatusLabel } from './parts/record-facts';
import { useAnswer } from './use-answer';

/** The `signoff` code block: the review bar of the note that holds it. What the block contains is never read. */
export class ReviewBlock extends MarkdownRenderChild {
  constructor(
    containerEl: HTMLElement,
    private readonly desk: Desk,
    private readonly notePath: string,
  ) {
    super(containerEl);
  }

  override onload(): void {
    // The file, not its path: Obsidian does not draw the block again when its note is renamed.
    const note = this.desk.app.vault.getFileByPath(this.notePath) ?? { path: this.notePath };
    mount(this.containerEl, this.desk, <ReviewBar note={note} />);
  }

  override onunload(): void {
    unmount(this.containerEl);
  }
}

function ReviewBar({ note: { path } }: { note: { path: string } }) {
  const { t } = useDesk();
  const { overview } = useSnapshot();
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
          {row.path !== path && <p class="signoff-item-text">{t.review.copyOf}</p>}
        </>
      )}
      {problem && <Callout tone="warning">{problem.message}</Callout>}
      {!row && !problem && (
        <span class="signoff-byline">{overview ? t.review.notARecord : t.dashboard.loading}</span>
      )}
    </div>
  );
}

/** Read again with each new `row`, since one comes whenever the proposal or its note changes. */
function LiveDiff({ row }: { row: RecordRow }) {
  const desk = useDesk();
  // The bar says so itself when the record cannot be read.
  const preview = useAnswer(() => desk.perform(openReview, { id: row.id }), [row]).answer?.preview;
  return preview ? <ProposedChange preview={preview} /> : null;
}
