import { PERSON } from '../../../core/base/caller';
import { localDayAndTime } from '../../../core/base/time';
import { restoreNote } from '../../../core/health/fixes/archive';
import { moveBack } from '../../../core/health/fixes/move-stray';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { hasReverse, isRecent } from '../../../core/writes/log/undo-state';
import { confirmUndo } from '../../dialogs/undo-dialog';
import { DecisionButton } from '../../parts/decision-button';

import { FileLink } from '../../parts/file-link';
import { useUi } from '../../ui-context';

export function LogItem({ entry, isUndone }: { entry: LogEntry; isUndone: boolean }) {
  const { t } = useUi();
  const { at, agent, author, action, summary, paths, source, status } = entry;
  // Only a record's entry has a status, and its path is long and says nothing that the summary does not.
  const [recordPath] = status ? paths : [];
  return (
    <div class={`signoff-item signoff-entry${action === 'refused' ? ' is-refused' : ''}`}>
      <div class="signoff-item-head">
        <span class="signoff-entry-who">
          {!source && <strong>{agent === PERSON ? t.log.you : agent} </strong>}
          {source ? action : author ? t.log.applied(author) : t.log.action(action)}
          {entry.amended && (
            <>
              {' '}
              <span class="signoff-badge is-info">{t.log.amended}</span>
            </>
          )}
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
        (isUndone ? <span class="signoff-byline">{t.undo.undone}</span> : <UndoButtons entry={entry} />)}
    </div>
  );
}

function UndoButtons({ entry }: { entry: LogEntry }) {
  const ui = useUi();
  const { id, action, job, run, paths } = entry;
  const [from = '', to = ''] = paths;
  const origin = job ?? run;
  const isRestorable = action === 'note.archive' && ui.exists(to) && !ui.exists(from);
  const isMove = action === 'file.move';
  const mayUndo = isMove ? ui.exists(to) : isRecent(entry, new Date());
  const undo = () =>
    isMove ? ui.attempt(() => ui.perform(moveBack, { path: to })) : confirmUndo(ui, { id });
  if (!isRestorable && !mayUndo) return null;
  return (
    <div class="signoff-actions">
      {isRestorable ? (
        <DecisionButton onClick={() => ui.attempt(() => ui.perform(restoreNote, { path: to, to: from }))}>
          {ui.t.log.restore}
        </DecisionButton>
      ) : (
        action !== 'note.archive' && <DecisionButton onClick={undo}>{ui.t.undo.button}</DecisionButton>
      )}
      {mayUndo && origin && (
        <button type="button" onClick={() => confirmUndo(ui, job ? { job } : { run })}>
          {ui.t.undo.whole(origin)}
        </button>
      )}
    </div>
  );
}

/** Draws a heading over the first row of each day. `above` is the time of the row before. */
export function DayHeading({ at, above }: { at: string; above?: string }) {
  const { t } = useUi();
  const { day } = localDayAndTime(at);
  return above && localDayAndTime(above).day === day ? null : <div class="signoff-day">{t.log.day(day)}</div>;
}
