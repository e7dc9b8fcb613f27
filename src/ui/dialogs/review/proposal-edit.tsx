import { useState } from 'preact/hooks';
import type { Review } from '../../../core/app/views/operations';
import { hunkText, type Patch } from '../../../core/base/patch/patch';
import { ChangePreview } from '../../parts/change-preview';
import { DecisionButton } from '../../parts/decision-button';
import { useUi } from '../../ui-context';
import { Field } from '../dialog';
import { HunkEditor } from './hunk-editor';

/** The person's edits to a proposal, and whether they are shown in text boxes or as a diff. */
export function useProposalEdit({ preview, shown, row }: Review) {
  const [draft, setDraft] = useState<{ version: string; patch: Patch } | undefined>(undefined);
  const [openVersion, setOpenVersion] = useState('');
  // Edits belong to the proposal and the note as they were shown. A refused approval may bring newer ones.
  const version = [shown.hash, row.status, preview?.base].join();
  const patch = draft?.version === version ? draft.patch : undefined;
  return {
    /** What to send with an approval. Absent while the text is as proposed. */
    edited: patch && preview && { base: preview.base, patch },
    outdated: patch ? undefined : draft?.patch,
    isOpen: openVersion === version,
    setOpen: (isOpen: boolean) => setOpenVersion(isOpen ? version : ''),
    change(next?: Patch) {
      const proposed = preview?.patch.hunks.map(hunkText);
      const differs = next?.hunks.some((hunk, at) => hunkText(hunk) !== proposed?.[at]);
      setDraft(next && differs ? { version, patch: next } : undefined);
    },
  };
}

interface Props {
  readonly preview: NonNullable<Review['preview']>;
  readonly edit: ReturnType<typeof useProposalEdit>;
}

/** Shows a proposal's change: as proposed, in text boxes, or as the person has edited it. */
export function EditableChange({ preview, edit }: Props) {
  const words = useUi().t.proposals;
  const { edited, outdated, isOpen } = edit;
  const patch = edited?.patch ?? preview.patch;
  const discard = () => {
    edit.change(undefined);
    edit.setOpen(false);
  };
  return (
    <>
      {isOpen ? (
        <HunkEditor patch={patch} onChange={(next) => edit.change(next)} />
      ) : (
        <ChangePreview preview={{ ...preview, patch }} />
      )}
      {edited && (
        <div class="signoff-actions" data-unsaved>
          <DecisionButton onClick={discard}>{words.discardEdits}</DecisionButton>
        </div>
      )}
      {outdated && (
        <Field label={words.editsOutdated}>
          <textarea readOnly data-unsaved rows={3} value={outdated.hunks.map(hunkText).join('\n\n')} />
        </Field>
      )}
    </>
  );
}
