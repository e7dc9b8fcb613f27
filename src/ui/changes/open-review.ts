import type { UiContext } from '../ui-context';

export const REVIEW_VIEW = 'vault-signoff-review';

/** What the review tab shows: a change set, or a file's history. */
export interface ReviewTarget {
  readonly set?: string;
  /** The file to start with. With `hash` it also finds the set on a device that knows it by another id. */
  readonly file?: string;
  readonly hash?: string;
  readonly history?: string;
}

/** Opens the review in a main tab, which is used again for the next. */
export function openReview(ui: UiContext, target: ReviewTarget): void {
  const { workspace } = ui.app;
  ui.attempt(async () => {
    const leaf = workspace.getLeavesOfType(REVIEW_VIEW)[0] ?? workspace.getLeaf('tab');
    await leaf.setViewState({ type: REVIEW_VIEW, active: true, state: { ...target } });
    // On a phone the sidebar covers the tab.
    if (ui.session.isPhone) workspace.rightSplit.collapse();
    await workspace.revealLeaf(leaf);
  });
}
