import type { FileGroup, FileState } from '../../core/app/changes/review-model';
import { parentOf, titleOf } from '../../core/base/paths';
import type { ChangedFile } from '../../core/history/sets/change-sets';
import { Icon } from '../parts/icon';
import { useUi } from '../ui-context';
import { CONCERN_ICONS, Totals } from './set-labels';

const KIND_ICONS = { created: 'file-plus', edited: 'file-pen', moved: 'folder-input', deleted: 'trash-2' };
const STATE_ICONS = { kept: 'check', undone: 'undo-2' };

/** A row of the review's list: one file, or all that got the same change. */
export function FileRow({ group, states }: { group: FileGroup; states: readonly FileState[] }) {
  const words = useUi().t.reviewTab;
  const [file] = group;
  const state = states.includes('open') ? 'open' : states.includes('kept') ? 'kept' : 'undone';
  const [concern] = file.concerns;
  const icon =
    state !== 'open'
      ? STATE_ICONS[state]
      : concern && file.kind !== 'deleted'
        ? CONCERN_ICONS[concern]
        : iconOf(group);
  const about =
    group.length > 1
      ? group
          .slice(0, 3)
          .map(({ path }) => titleOf(path))
          .join(', ')
      : parentOf(file.path);
  const label = state !== 'open' ? words.states[state] : group.length === 1 && labelOf(file);
  function labelOf({ kind }: ChangedFile) {
    return kind !== 'edited' ? words.kinds[kind] : concern && words.concerns[concern];
  }
  return (
    <>
      <span class={`signoff-review-mark ${state !== 'open' ? 'is-good' : concern ? 'is-error' : ''}`}>
        <Icon name={icon} />
      </span>
      <span class="signoff-review-name">
        {group.length > 1 ? words.sameChange(group.length) : titleOf(file.path)}
      </span>
      <Totals files={group} />
      <span class="signoff-folder">{[label, about].filter(Boolean).join(' · ')}</span>
    </>
  );
}

function iconOf([{ kind }, other]: FileGroup): string {
  return other ? 'files' : KIND_ICONS[kind];
}
