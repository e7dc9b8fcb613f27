import { useMemo, useState } from 'preact/hooks';
import { keepChanges } from '../../core/app/changes/decisions';
import { brokenLinksOf } from '../../core/health/links/broken-by-changes';
import {
  groupFiles,
  statesOf,
  worstFirst,
  type FileGroup,
  type FileState,
} from '../../core/app/changes/review-model';
import { summaryOf } from '../../core/app/changes/set-json';
import { openContext } from '../../core/app/perform';
import type { Overview } from '../../core/app/views/overview';
import { plainSummary } from '../../core/app/views/plain-summary';
import { isReviewed, type ChangedFile, type ChangeSet } from '../../core/history/sets/change-sets';
import { confirmUndo, undoOrAsk } from '../dialogs/undo-dialog';
import { DecisionButton } from '../parts/decision-button';
import { Icon } from '../parts/icon';
import { Empty } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';
import { useAsync } from '../use-async';
import { BrokenLinks, BrokenLinksRow } from './broken-links';
import { FileDetail } from './file-detail';
import { FileRow } from './file-row';
import type { ReviewTarget } from './open-review';
import { RecordingState } from './recording-state';
import { ReviewFrame } from './review-frame';
import { authorName, Concerns, SetSize } from './set-labels';

/** The list's row for the links that the set broke. No file has this path. */
const LINKS = '/links';

type Item = FileGroup | typeof LINKS;

const keyOf = (item: Item) => (item === LINKS ? item : item[0].path);

export function SetReview({ set: id, file, hash }: ReviewTarget) {
  const { t } = useUi();
  const { overview, recording } = useSnapshot();
  const set = overview && findLinkedSet(overview.sets, { set: id, file, hash });
  // A link names some file to find its set by, which must not hide what is wrong with the others.
  const start =
    hash && set?.files.some(({ path, concerns }) => path !== file && concerns.length > 0) ? undefined : file;
  if (set) return <Review key={set.id} {...{ overview, set }} file={start} />;
  return (
    <div class="signoff">
      <RecordingState />
      {overview && recording?.state === 'current' && (
        <Empty icon="history" title={t.reviewTab.notHere} hint={t.reviewTab.notHereHint} />
      )}
    </div>
  );
}

/** Each device gives a set its own id, so a link from another one goes by a version that the set made. */
function findLinkedSet(
  sets: readonly ChangeSet[],
  { set: id, file, hash }: ReviewTarget,
): ChangeSet | undefined {
  return (
    sets.find(({ changes }) => changes.some((change) => change.id === id)) ??
    sets.find(({ changes }) =>
      changes.some(
        ({ path, after, actor }) =>
          (id && actor?.entry === id) || (hash && path === file && after.startsWith(hash)),
      ),
    )
  );
}

function Review({
  overview: { sets, openSets, waitingSets },
  set,
  file,
}: {
  overview: Overview;
  set: ChangeSet;
  file?: string;
}) {
  const ui = useUi();
  const { t } = ui;
  const words = t.reviewTab;
  const { id } = set;
  const shown = set.changes.at(-1)?.id;
  const [choice, setChoice] = useState({ key: file, showsDetail: file !== undefined });
  const [keptHunks, setKeptHunks] = useState<ReadonlySet<string>>(new Set());
  const grouped = useAsync(async () => groupFiles(await openContext(ui.session), set), [shown]).result;
  const states = useAsync(async () => statesOf(await openContext(ui.session), sets, set), [set]).result;
  const links = useMemo(() => brokenLinksOf(sets, set), [set]);
  const items = useMemo((): Item[] => {
    // The groups are worked out once, and the files in them have to be the latest.
    const latest = new Map(set.files.map((each) => [each.path, each]));
    const groups = (grouped ?? worstFirst(set).map((each) => [each])).flatMap((group) => {
      const [first, ...others] = group.flatMap(({ path }) => latest.get(path) ?? []);
      return first ? [[first, ...others] as const] : [];
    });
    const calm = groups.findIndex(([{ concerns }]) => concerns.length === 0);
    const at = calm < 0 ? groups.length : calm;
    return links.length > 0 ? [...groups.slice(0, at), LINKS, ...groups.slice(at)] : groups;
  }, [grouped, set]);

  const stateOf = (each: ChangedFile): FileState =>
    states?.get(each.path) ?? (isReviewed(each) ? 'kept' : 'open');
  const holds = (item: Item) =>
    item === LINKS ? choice.key === LINKS : item.some(({ path }) => path === choice.key);
  const chosen = items.find(holds) ?? items[0];
  const undecided = set.files.filter((each) => stateOf(each) === 'open');
  const standing = set.files.filter((each) => stateOf(each) !== 'undone');
  const isPartly = undecided.length > 0 && undecided.length < set.files.length;
  const pathsOf = (files: readonly ChangedFile[]) => files.map(({ path }) => path);
  const open = [...openSets, ...waitingSets].find((each) => each.set === set)?.files;

  const goOn = (from: Item) => {
    const isOpen = (item: Item) =>
      item !== from && item !== LINKS && item.some((each) => stateOf(each) === 'open');
    const next = items.slice(items.indexOf(from)).find(isOpen) ?? items.find(isOpen);
    // The person may have gone on to another file while this was being decided.
    setChoice((now) =>
      now.key !== choice.key
        ? now
        : { key: keyOf(next ?? from), showsDetail: now.showsDetail && next !== undefined },
    );
  };
  const head = (
    <>
      <div class="signoff-review-title">
        <div class="signoff-item-meta">
          <h2>{authorName(t, set.actor)}</h2>
          <span class="signoff-byline">{words.when(set.at, Date.now())}</span>
          <SetSize set={set} />
        </div>
        <p>{plainSummary(ui.t, summaryOf(ui.session, set))}</p>
      </div>
      <div class="signoff-actions">
        {undecided.length > 0 ? (
          <DecisionButton
            class="mod-cta"
            subject={`${shown} ${isPartly}`}
            onClick={() => ui.attempt(() => ui.perform(keepChanges, { id, shown }))}
          >
            {isPartly ? words.keepRest : words.keepAll}
          </DecisionButton>
        ) : (
          <span class="signoff-status is-good" role="status">
            <Icon name={standing.length > 0 ? 'check' : 'undo-2'} />
            {standing.length > 0 ? words.reviewed : words.states.undone}
          </span>
        )}
        {standing.length > 0 && (
          <button
            type="button"
            onClick={() =>
              confirmUndo(ui, {
                id,
                shown,
                paths: isPartly && undecided.length < standing.length ? pathsOf(undecided) : undefined,
              })
            }
          >
            {isPartly ? words.undoRest : t.history.undoAll}
          </button>
        )}
      </div>
      <Concerns files={open ?? standing} isSettled={!open} />
    </>
  );

  return (
    <ReviewFrame
      {...{ head, items, keyOf, chosen }}
      label={words.files}
      showsDetail={choice.showsDetail}
      onChoose={(item) =>
        setChoice({ key: item === undefined ? choice.key : keyOf(item), showsDetail: item !== undefined })
      }
      row={(item) =>
        item === LINKS ? (
          <BrokenLinksRow count={links.length} />
        ) : (
          <FileRow group={item} states={item.map(stateOf)} />
        )
      }
    >
      {chosen === LINKS ? (
        <BrokenLinks id={id} links={links} />
      ) : (
        chosen && (
          <FileDetail
            key={shown}
            group={chosen}
            start={choice.key}
            stateOf={stateOf}
            keptHunks={keptHunks}
            onKeepHunk={(key) => setKeptHunks(new Set([...keptHunks, key]))}
            onKeep={async (files) => {
              await ui.perform(keepChanges, { id, shown, paths: pathsOf(files) });
              if (files.length > 1 || chosen.length === 1) goOn(chosen);
            }}
            onUndo={async (files, hunks) => {
              const isDone = await undoOrAsk(ui, { id, shown, paths: pathsOf(files), hunks });
              if (isDone && !hunks && (files.length > 1 || chosen.length === 1)) goOn(chosen);
            }}
          />
        )
      )}
    </ReviewFrame>
  );
}
