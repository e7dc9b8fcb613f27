import { ItemView, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import * as z from 'zod/mini';
import { titleOf } from '../../core/base/paths';
import { mount, unmount, type UiContext } from '../ui-context';
import { NoteHistory } from './note-history';
import { REVIEW_VIEW, type ReviewTarget } from './open-review';
import { SetReview } from './set-review';

const text = z.catch(z.optional(z.string()), undefined);
const targetSchema = z.catch(z.object({ set: text, file: text, hash: text, history: text }), {});

/** The main tab in which a change set or a file's history is reviewed. */
export class ReviewView extends ItemView {
  private reviewTarget: ReviewTarget = {};

  constructor(
    leaf: WorkspaceLeaf,
    private readonly ui: UiContext,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return REVIEW_VIEW;
  }

  getDisplayText(): string {
    const { history } = this.reviewTarget;
    const words = this.ui.t.reviewTab;
    return history === undefined ? words.title : words.historyOf(titleOf(history));
  }

  override getIcon(): string {
    return this.reviewTarget.history === undefined ? 'file-diff' : 'history';
  }

  override getState(): Record<string, unknown> {
    return { ...super.getState(), ...this.reviewTarget };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    const target = (this.reviewTarget = targetSchema.parse(state));
    const key = JSON.stringify(target);
    const { history } = target;
    mount(
      this.contentEl,
      this.ui,
      history === undefined ? <SetReview key={key} {...target} /> : <NoteHistory key={key} path={history} />,
    );
    await super.setState(state, result);
  }

  protected override async onOpen(): Promise<void> {
    this.contentEl.addClass('signoff-view');
    // Obsidian moves the focus only into an editor, and the review's keys need it too.
    this.registerEvent(
      this.app.workspace.on('active-leaf-change', (leaf) => {
        if (leaf === this.leaf && !this.contentEl.contains(this.contentEl.doc.activeElement))
          this.contentEl.querySelector<HTMLElement>('.signoff-review')?.focus({ preventScroll: true });
      }),
    );
  }

  protected override async onClose(): Promise<void> {
    unmount(this.contentEl);
  }
}
