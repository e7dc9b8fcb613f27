import { useMemo, useState } from 'preact/hooks';
import { compareVersions, type FileGroup, type FileState } from '../../core/app/changes/review-model';
import { openContext } from '../../core/app/perform';
import { nameOf, parentOf } from '../../core/base/paths';
import type { ChangedFile } from '../../core/history/sets/change-sets';
import { useSubmit } from '../dialogs/dialog';
import { DecisionButton } from '../parts/decision-button';
import { FileLink } from '../parts/file-link';
import { Icon, IconButton } from '../parts/icon';
import { VirtualList } from '../parts/list/virtual-list';
import { Callout } from '../parts/messages';
import { useUi } from '../ui-context';
import { useAsync } from '../use-async';
import { openReview } from './open-review';
import { Concerns } from './set-labels';
import { VersionDiff } from './version-diff';

interface Props {
  readonly group: FileGroup;
  /** The path of the file to show first. */
  readonly start?: string;
  readonly stateOf: (file: ChangedFile) => FileState;
  /** The hunks that were kept of files that are still open, as `hunkKey` names them. */
  readonly keptHunks: ReadonlySet<string>;
  readonly onKeepHunk: (key: string) => void;
  readonly onKeep: (files: readonly ChangedFile[]) => Promise<void>;
  readonly onUndo: (files: readonly ChangedFile[], hunks?: number[]) => Promise<void>;
}

/** One file's diff with its decisions. Files that got the same change share one, and are listed below it. */
export function FileDetail({ group, start, stateOf, keptHunks, onKeepHunk, onKeep, onUndo }: Props) {
  const ui = useUi();
  const { t } = ui;
  const words = t.reviewTab;
  const [shownPath, setShownPath] = useState(start);
  const file = group.find(({ path }) => path === shownPath) ?? group[0];
  const { path, from, kind } = file;
  const isAlone = group.length === 1;
  const { error, submit } = useSubmit();
  const hunkKey = (hunk: number) => `${path} ${file.after} ${hunk}`;
  const loaded = useAsync(
    async () => ({ path, ...(await compareVersions(await openContext(ui.session), file)) }),
    [file],
  );
  const result = loaded.result?.path === path ? loaded.result : undefined;
  // A decision reloads the comparison, and a new patch would collapse what the person has unfolded.
  const comparison = useMemo(() => result, [path, file.before, file.after, result !== undefined]);

  const hunkCount = comparison?.texts?.patch.hunks.length ?? 0;
  const hunkState = (hunk: number): FileState =>
    result?.undoneHunks.has(hunk) || stateOf(file) === 'undone'
      ? 'undone'
      : keptHunks.has(hunkKey(hunk)) || stateOf(file) === 'kept'
        ? 'kept'
        : 'open';
  const decideHunk = (hunk: number, isKept: boolean) =>
    submit(async () => {
      if (isKept) onKeepHunk(hunkKey(hunk));
      else await onUndo([file], [hunk]);
      const others = Array.from({ length: hunkCount }, (_, at) => at).filter((at) => at !== hunk);
      const states = [...others.map(hunkState), isKept ? 'kept' : 'undone'];
      if (stateOf(file) === 'open' && states.includes('kept') && !states.includes('open'))
        await onKeep([file]);
    });
  const hunkActions = (hunk: number) => (
    <Decisions
      state={hunkState(hunk)}
      subject={path}
      isQuiet
      onKeep={() => decideHunk(hunk, true)}
      onUndo={() => decideHunk(hunk, false)}
    />
  );

  const open = group.filter((each) => stateOf(each) === 'open');
  const standing = group.filter((each) => stateOf(each) !== 'undone');
  return (
    <div class="signoff-review-file">
      <div class="signoff-review-file-head">
        <div class="signoff-review-file-name">
          {isAlone ? (
            <FileLink path={path} class="signoff-item-title">
              {nameOf(path)}
            </FileLink>
          ) : (
            <span class="signoff-item-title">{words.sameChange(group.length)}</span>
          )}
          <span class="signoff-byline">
            {!isAlone ? words.asIn(path) : from === undefined ? parentOf(path) : words.moved(from, path)}
          </span>
        </div>
        <div class="signoff-actions">
          {isAlone && (
            <IconButton
              icon="history"
              label={words.history}
              onClick={() => openReview(ui, { history: path })}
            />
          )}
          <Decisions
            state={open.length > 0 ? 'open' : standing.length > 0 ? 'kept' : 'undone'}
            subject={group[0].path}

            undoLabel={kind === 'deleted' ? words.restore : undefined}
            onKeep={() => submit(() => onKeep(open))}
            onUndo={() => submit(() => onUndo(open.length > 0 ? open : standing))}
          />
        </div>
      </div>
      {(error || loaded.error) && <Callout tone="error">{error || loaded.error}</Callout>}
      <Concerns files={group} isSettled={open.length === 0} />
      {comparison && (
        <VersionDiff
          path={path}
          comparison={comparison}
          actions={isAlone && hunkCount > 1 && kind !== 'created' ? hunkActions : undefined}
        />
      )}
      {!isAlone && (
        <VirtualList items={group} keyOf={(each) => each.path} estimate={36}>
          {(each) => (
            <div class="signoff-review-member">
              <button
                type="button"
                class="signoff-plain"
                aria-current={each === file}
                onClick={() => setShownPath(each.path)}
              >
                {each.path}
              </button>
              <span class="signoff-actions">
                <Decisions
                  state={stateOf(each)}
                  subject={each.path}
                  isQuiet
                  onUndo={() => submit(() => onUndo([each]))}
                />
              </span>
            </div>
          )}
        </VirtualList>
      )}
    </div>
  );
}

interface DecisionsProps {
  readonly state: FileState;
  readonly subject: string;
  readonly isQuiet?: boolean;
  readonly undoLabel?: string;
  readonly onKeep?: () => void;
  readonly onUndo: () => void;
}

/** The buttons are never disabled, which would drop the focus. `useSubmit` ignores a press while it is busy. */
function Decisions({ state, subject, isQuiet, undoLabel, onKeep, onUndo }: DecisionsProps) {
  const { t } = useUi();
  const quiet = isQuiet ? 'signoff-quiet' : undefined;
  return (
    <>
      {state !== 'open' && (
        <span class="signoff-status is-good">
          <Icon name={state === 'kept' ? 'check' : 'undo-2'} />
          {t.reviewTab.states[state]}
        </span>
      )}
      {state !== 'undone' && (
        <DecisionButton key="undo" class={quiet} subject={subject} letter="u" onClick={onUndo}>
          {undoLabel ?? t.undo.button}
        </DecisionButton>
      )}
      {state === 'open' && onKeep && (
        <DecisionButton key="keep" class={quiet} subject={subject} letter="a" onClick={onKeep}>
          {t.history.keep}
        </DecisionButton>
      )}
    </>
  );
}
