import type { LogRow } from '../../../core/app/views/log-rows';
import { originName } from '../../../core/app/views/origin-name';
import { titleOf } from '../../../core/base/paths';
import { shorten } from '../../../core/base/text/inert';
import { localDayAndTime } from '../../../core/base/time';
import { openReview } from '../../changes/open-review';
import { confirmUndo } from '../../dialogs/undo-dialog';
import { LineCounts } from '../../parts/diff';
import { FileLink } from '../../parts/file-link';
import { Icon } from '../../parts/icon';
import { useSnapshot, useUi } from '../../ui-context';
import { entryPaths, entryWords } from './entry-words';
import { useUndoable } from './use-undoable';

const MOST_NAMES = 40;

interface Props {
  readonly row: LogRow;
  readonly undone: ReadonlySet<string>;
}

/** Shows several writes as one row, which unfolds to them. */
export function WorkItem({ row, undone, isOpen, toggle }: Props & { isOpen: boolean; toggle: () => void }) {
  const { t } = useUi();
  const { overview } = useSnapshot();
  const { entries, set, isWholeSet } = row;
  const [newest] = entries;
  const { who, did, text } = entryWords(t, newest, overview);
  const paths = [...new Set(entries.flatMap((entry) => entryPaths(entry)[0] ?? []).reverse())];
  const [first = ''] = paths;
  const origin = newest.job ?? newest.run;
  const hasOneReason = entries.every(({ summary, session }) => summary === newest.summary && !session);
  const about = (origin && overview && originName(overview, origin)) || (hasOneReason && text);
  const total = (side: 'added' | 'removed') => set?.files.reduce((sum, file) => sum + file[side], 0) ?? 0;
  const isOneAction = entries.every(({ action }) => action === newest.action);
  return (
    <div class="signoff-item signoff-entry signoff-work">
      <div class="signoff-item-head">
        <span class="signoff-entry-who">
          <strong>{who} </strong>
          {isOneAction ? did : t.log.changed}
        </span>
        <time class="signoff-age" dateTime={newest.at}>
          {localDayAndTime(newest.at).time}
        </time>
      </div>
      {about && <p class="signoff-item-text">{about}</p>}
      {paths.length === 1 ? (
        <FileLink path={first} class="signoff-path">
          {first}
        </FileLink>
      ) : (
        <span class="signoff-path">{shorten(paths.slice(0, MOST_NAMES).map(titleOf).join(', '), 90)}</span>
      )}
      <div class="signoff-item-meta">
        <button type="button" class="signoff-plain signoff-unfold" aria-expanded={isOpen} onClick={toggle}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          {t.log.counts(entries.length, paths.length)}
        </button>
        {isWholeSet && <LineCounts added={total('added')} removed={total('removed')} />}
      </div>
      <div class="signoff-actions">
        <WorkButtons row={row} undone={undone} />
        {entries.every(({ id }) => undone.has(id)) && <span class="signoff-byline">{t.undo.undone}</span>}
      </div>
    </div>
  );
}

/** Opens a row's change set, and undoes its job or run. */
export function WorkButtons({ row: { entries, set }, undone }: Props) {
  const ui = useUi();
  const canUndo = useUndoable();
  const [{ job, run, action }] = entries;
  const open = entries.filter(({ id }) => !undone.has(id));
  const mayUndo = (job ?? run) && action !== 'undo' && open.length > 0 && open.every(canUndo);
  return (
    <>
      {set && (
        <button type="button" onClick={() => openReview(ui, { set: set.id })}>
          {ui.t.log.review}
        </button>
      )}
      {mayUndo && (
        <button type="button" onClick={() => confirmUndo(ui, job ? { job } : { run })}>
          {job ? ui.t.undo.wholeJob : ui.t.undo.wholeRun}
        </button>
      )}
    </>
  );
}
