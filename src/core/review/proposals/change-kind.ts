import type { Phrase } from '../../../locales/catalogue';
import type { Patch } from '../../base/patch/patch';
import type { RelayKind } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import type { TextChange, WriteDetails } from '../../writes/commit';
import type { ProposedChange } from './change';

/** What a change would do to its note as that is now, or why it no longer applies. */
export type Fit =
  | (FittedText & { readonly outdatedReason?: undefined })
  | { readonly text?: undefined; readonly outdatedReason: Phrase };

export interface FittedText {
  /** The note as approving would leave it. That is its present text if the change is in it already. */
  readonly text: string;
  readonly warnings?: readonly string[];
  /** A fold's facts in words, since the diff of a table is hard to read on a phone. */
  readonly facts?: readonly string[];
}

export interface ProposalPreview {
  readonly path: string;
  /** What approving would do to the note as it is now. For a decided or outdated proposal, what was proposed. */
  readonly patch: Patch;
  /** The hash of the text that `patch` applies to. */
  readonly base: string | null;
  /** Reasons to look twice. A proposal that has one is left out of a batch approval unless it is ticked. */
  readonly warnings: readonly string[];
  readonly remark?: string;
  readonly facts?: readonly string[];
}

/** A change that the person has approved, with their edits if they made any. */
export interface ApprovedChange {
  readonly change: ProposedChange;
  /** The proposal's id. */
  readonly id: string;
  /** The agent that proposed it. Its rights are the ones that count. */
  readonly author: string;
  /** For the log entry of the write. */
  readonly details: WriteDetails;
}

/** All that sets one kind of proposed change apart from another. Most kinds start from `editChange`. */
export interface ChangeKind {
  matches(change: ProposedChange): boolean;
  /** What `policy.relay` must allow for an agent to pass on a decision about it. */
  readonly relayKind: RelayKind;
  /**
   * Set for a change that the product derives from another record, and can derive again. It needs nobody once it is
   * outdated, and the person may ask for it on a note that is closed to agents.
   */
  readonly isDerived?: boolean;
  /** The start of the proposal's title, which ends in the note's name. */
  verb(change: ProposedChange): string;
  /** The change as Markdown, for the proposal's note. */
  render(change: ProposedChange): string[];
  fit(context: Context, change: ProposedChange, current: string | null): Fit | Promise<Fit>;
  /** `fitted` is absent for a decided or outdated proposal. */
  preview(
    context: Context,
    change: ProposedChange,
    fitted?: FittedText & { readonly current: string | null },
  ): Partial<ProposalPreview>;
  /** Makes the change. `fittedText` reads the note and throws if the change no longer applies to it. */
  write(context: Context, approved: ApprovedChange, fittedText: () => Promise<TextChange>): Promise<void>;
  /** Makes the later writes, if a crash came after the first. */
  resume?(context: Context, approved: ApprovedChange): Promise<void>;
  /** Updates other records once the proposal is marked as applied. It runs again after a crash. */
  afterApplied?(context: Context, change: ProposedChange): Promise<void>;
}
