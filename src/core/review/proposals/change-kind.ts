import type { Phrase } from '../../../locales/catalogue';
import type { Patch } from '../../base/patch/patch';
import type { RelayKind } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import type { TextChange, WriteDetails } from '../../writes/commit';
import type { ProposedChange } from './change';

/** The result of applying a change to the note's current text, or the reason that it no longer applies. */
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
  /** The note as it is now. Absent for a new note, and for a decided or outdated proposal. */
  readonly before?: string | undefined;
  /** The hash of the text that `patch` applies to. */
  readonly base: string | null;
  /** Reasons to review with care. A proposal with a warning is left out of a batch approval unless it is ticked. */
  readonly warnings: readonly string[];
  readonly remark?: string;
  readonly facts?: readonly string[];
  /** What the change involves that no patch shows. */
  readonly lists?: readonly { readonly label: string; readonly lines: readonly string[] }[];
}

/** A change that the person has approved, with their edits if they made any. */
export interface ApprovedChange {
  readonly change: ProposedChange;
  /** The proposal's id. */
  readonly id: string;
  /** The agent that proposed the change. The write is checked against this agent's rights. */
  readonly author: string;
  /** For the log entry of the write. */
  readonly details: WriteDetails;
}

/** Everything that is specific to one kind of proposed change. Most kinds extend `editChange`. */
export interface ChangeKind {
  matches(change: ProposedChange): boolean;
  /** What `policy.relay` must allow for an agent to pass on a decision about it. */
  readonly relayKind: RelayKind;
  /**
   * Set for a change that the product derives from another record, and can derive again. Once outdated it no longer
   * waits for the person, and the person may request it for a note that is closed to agents.
   */
  readonly isDerived?: boolean;
  /** Set for a change that moves `path`, which may then be a folder or an attachment. Its text is not read. */
  readonly movesPath?: boolean;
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
  ): Partial<ProposalPreview> | Promise<Partial<ProposalPreview>>;
  /** Makes the change. `fittedText` reads the note and throws if the change no longer applies to it. */
  write(context: Context, approved: ApprovedChange, fittedText: () => Promise<TextChange>): Promise<void>;
  /** Makes the later writes, if a crash came after the first. */
  resume?(context: Context, approved: ApprovedChange): Promise<void>;
  /** Updates other records once the proposal is marked as applied. It runs again after a crash. */
  afterApplied?(context: Context, change: ProposedChange): Promise<void>;
}
