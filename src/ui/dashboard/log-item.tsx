import { PERSON } from '../../core/base/caller';
import { localDayAndTime } from '../../core/base/text/time';
import { restoreNote } from '../../core/health/fixes/archive';
import { moveBack } from '../../core/health/fixes/move-stray';
import type { LogEntry } from '../../core/writes/log/log-entry';
import { hasReverse, isRecent } from '../../core/writes/log/undo-state';
import { useDesk } from '../desk';
import { confirmUndo } from '../dialogs/undo-dialog';
import { FileLink } from '../parts/file-link';

export function LogItem({ entry, isUndone }: { entry: LogEntry; isUndone: boolean }) {
  const { t } = useDesk();
  const { at, agent, author, action, summary, paths, source, status } = entry;
  // Only a record's entry has a status, and its path is long and says nothing that the summary does not.
  const [recordPath] = status ? paths : [];
  return (
    <div class={`signoff-item signoff-entry${action === 'refused' ? ' is-refused' : ''}`}>
      <div class="signoff-item-head">
        <span class="signoff-entry-who">
          {!source && <strong>{agent === PERSON ? t.log.you : agent} </strong>}
          {source ? action : author ? t.log.applied(author) : t.log.action(action)}
          {entry.relayed && (
            <>
              {' '}
              <span class="signoff-badge is-info">{t.review.relayedBy(entry.relayed)}</span>
            </>
          )}
        </span>
        <time class="signoff-age" dateTime={at}>
          {localDayAndTime(at).time}
        </time>
      </div>
      {recordPath ? (
        <FileLink path={recordPath} class="signoff-item-text">
          {summary}
        </FileLink>
      ) : (
        <>
          <p class="signoff-item-text">{summary}</p>
          {(source ? [source] : paths).map((path) => (
            <FileLink key={path} path={path} class="signoff-path">
              {path}
            </FileLink>
          ))}
        </>
      )}
      {(hasReverse(entry) || action === 'file.move') &&
        (isUndone ? <span class="signoff-byline">{t.undo.undone}</span> : <WaysBack entry={entry} />)}
    </div>
  );
}

function WaysBack({ entry }: { entry: LogEntry }) {
  const desk = useDesk();
  const { id, action, job, run, paths } = entry;
  const [from = '', to = ''] = paths;
  const origin = job ?? run;
  const isRestorable = action === 'note.archive' && desk.exists(to) && !desk.exists(from);
  const isMove = action === 'file.move';
  const mayUndo = isMove ? desk.exists(to) : isRecent(entry, new Date());
  const undo = () =>
    isMove ? desk.attempt(() => desk.perform(moveBack, { path: to })) : confirmUndo(desk, { id });
  if (!isRestorable && !mayUndo) return null;
  return (
    <div class="signoff-actions">
      {isRestorable ? (
        <button
          type="button"
          onClick={() => desk.attempt(() => desk.perform(restoreNote, { path: to, to: from }))}
        >
          {desk.t.log.restore}
        </button>
      ) : (
        action !== 'note.archive' && (
          <button type="button" onClick={undo}>
            {desk.t.undo.button}
          </button>
        )
      )}
      {mayUndo && origin && (
        <button type="button" onClick={() => confirmUndo(desk, job ? { job } : { run })}>
          {desk.t.undo.whole(origin)}
        </button>
      )}
    </div>
  );
}

/** Stands over the first row of each day. `above` is the time of the row before. */
export function DayHeading({ at, above }: { at: string; above?: string }) {
  const { t } = useDesk();
  const { day } = localDayAndTime(at);
  return above && localDayAndTime(above).day === day ? null : <div class="signoff-day">{t.log.day(day)}</div>;
}
