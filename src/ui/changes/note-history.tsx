import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { restoreVersion } from '../../core/app/changes/decisions';
import { compareVersions } from '../../core/app/changes/review-model';
import { summaryBy } from '../../core/app/changes/set-json';
import { openContext } from '../../core/app/perform';
import { plainSummary } from '../../core/app/views/plain-summary';
import { nameOf, parentOf } from '../../core/base/paths';
import { ABSENT } from '../../core/history/change';
import { openHistory } from '../../core/history/store/open-history';
import { versionsOf, type FileVersion } from '../../core/history/versions';
import { useSubmit } from '../dialogs/dialog';
import { DecisionButton } from '../parts/decision-button';
import { FileLink } from '../parts/file-link';
import { Icon } from '../parts/icon';
import { Callout, Empty } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';
import { useAsync } from '../use-async';
import { openReview } from './open-review';
import { RecordingState } from './recording-state';
import { ReviewFrame } from './review-frame';
import { authorName } from './set-labels';
import { VersionDiff } from './version-diff';

type Version = FileVersion & { readonly isKept: boolean };

const keyOf = ({ hash, at, path }: FileVersion) => `${at} ${hash} ${path}`;

/** A file's versions across its moves, each with its author, its diff and Restore. */
export function NoteHistory({ path }: { path: string }) {
  const ui = useUi();
  const { t } = ui;
  const words = t.reviewTab;
  const { overview, recording } = useSnapshot();
  const [choice, setChoice] = useState<{ key?: string; showsDetail: boolean }>({ showsDetail: false });
  const { result: versions, error } = useAsync(async (): Promise<Version[]> => {
    await ui.recorder.flush();
    const history = await openHistory(await openContext(ui.session));
    const all = versionsOf(history, overview?.sets ?? [], path);
    // To restore a deletion is to bring back what was deleted.
    return all.map((version) => ({
      ...version,
      isKept: history.hasCopy(version.hash === ABSENT ? (version.before ?? '') : version.hash),
    }));
  }, [overview?.sets]);
  const [newest] = versions ?? [];
  if (!versions || !newest)
    return (
      <div class="signoff">
        {error ? <Callout tone="error">{error}</Callout> : <RecordingState />}
        {versions && recording?.state === 'current' && (
          <Empty icon="history" title={words.noVersions} hint={words.noVersionsHint} />
        )}
      </div>
    );

  const chosen = versions.find((version) => keyOf(version) === choice.key) ?? newest;
  const eventOf = (version: Version) => {
    const earlier = versions[versions.indexOf(version) + 1];
    if (version.hash === ABSENT) return words.kinds.deleted;
    if (version.before === ABSENT) return words.kinds.created;
    return earlier && earlier.path !== version.path
      ? words.movedFrom(earlier.path)
      : plainSummary(t, summaryBy(t, version.actor));
  };
  const authorOf = ({ set, actor }: Version) => ((set ?? actor) ? authorName(t, actor) : words.firstSeen);
  const head = (
    <div class="signoff-review-title">
      <h2>
        <FileLink path={newest.path} class="signoff-item-title">
          {nameOf(newest.path)}
        </FileLink>
      </h2>
      <p>{[parentOf(newest.path), words.versions(versions.length)].filter(Boolean).join(' · ')}</p>
    </div>
  );
  return (
    <ReviewFrame
      {...{ head, keyOf, chosen }}
      items={versions}
      label={words.history}
      showsDetail={choice.showsDetail}
      onChoose={(version) =>
        setChoice({ key: version ? keyOf(version) : choice.key, showsDetail: version !== undefined })
      }
      row={(version) => (
        <>
          <span class={`signoff-review-mark ${version.hash === ABSENT ? 'is-error' : ''}`}>
            <Icon name={version.hash === ABSENT ? 'trash-2' : version === newest ? 'circle-dot' : 'circle'} />
          </span>
          <span class="signoff-review-name">{authorOf(version)}</span>
          <span class="signoff-age">{words.when(version.at, Date.now())}</span>
          <span class="signoff-folder">{eventOf(version)}</span>
        </>
      )}
    >
      <VersionDetail
        version={chosen}
        newest={newest}
        title={`${authorOf(chosen)} · ${words.when(chosen.at, Date.now())}`}
      />
    </ReviewFrame>
  );
}

function VersionDetail({ version, newest, title }: { version: Version; newest: Version; title: string }) {
  const ui = useUi();
  const words = ui.t.reviewTab;
  const { hash, before = ABSENT, path, set, isKept } = version;
  const { error, submit } = useSubmit();
  const loaded = useAsync(
    async () => compareVersions(await openContext(ui.session), { path, before, after: hash }),
    [],
  );
  const to = hash === ABSENT ? before : hash;
  const restore = async () => {
    await ui.perform(restoreVersion, { path: newest.path, to });
    new Notice(ui.t.history.restored(nameOf(newest.path)));
  };
  return (
    <div class="signoff-review-file">
      <div class="signoff-review-file-head">
        <div class="signoff-review-file-name">
          <span class="signoff-item-title">{title}</span>
          {to === newest.hash && <span class="signoff-byline">{words.current}</span>}
        </div>
        <div class="signoff-actions">
          {set && (
            <button type="button" onClick={() => openReview(ui, { set, file: path })}>
              {words.wholeSet}
            </button>
          )}
          {isKept && to !== newest.hash && (
            <DecisionButton class="mod-cta" subject={to} letter="r" onClick={() => submit(restore)}>
              {words.restore}
            </DecisionButton>
          )}
        </div>
      </div>
      {(error || loaded.error) && <Callout tone="error">{error || loaded.error}</Callout>}
      {loaded.result && <VersionDiff path={path} comparison={loaded.result} />}
    </div>
  );
}
