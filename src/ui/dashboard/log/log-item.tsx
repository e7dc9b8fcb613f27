import type { ComponentChildren } from 'preact';
import { localDayAndTime } from '../../../core/base/time';
import { restoreNote } from '../../../core/health/fixes/archive';
import { moveBack } from '../../../core/health/fixes/move-stray';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { hasReverse, isMove } from '../../../core/writes/log/undo-state';
import { confirmUndo } from '../../dialogs/undo-dialog';
import { DecisionButton } from '../../parts/decision-button';
import { FileLink } from '../../parts/file-link';
import { useSnapshot, useUi } from '../../ui-context';
import { entryPaths, entryWords } from './entry-words';
import { RecordLink } from './record-link';
import { useUndoable } from './use-undoable';

interface Props {
  readonly entry: LogEntry;
  readonly isUndone: boolean;
  /** Buttons for the work that the entry belongs to. */
  readonly children?: ComponentChildren;
}

export function LogItem({ entry, isUndone, children }: Props) {
  const { t } = useUi();
  const { who, did, text } = entryWords(t, entry, useSnapshot().overview);
  const { at, action, source } = entry;
  const record = recordOf(entry);
  return (
    <div class={`signoff-item signoff-entry${action === 'refused' ? ' is-refused' : ''}`}>
      <div class="signoff-item-head">
        <span class="signoff-entry-who">
          {who && <strong>{who} </strong>}
          {did}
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
      {record ? (
        <RecordLink {...record}>{text}</RecordLink>
      ) : (
        <>
          <p class="signoff-item-text">{text}</p>
          {(source ? [source] : entryPaths(entry)).map((path) => (
            <FileLink key={path} path={path} class="signoff-path">
              {path}
            </FileLink>
          ))}
        </>
      )}
      {(hasReverse(entry) || action === 'file.move' || children) && (
        <div class="signoff-actions">
          {children}
          {isUndone ? <span class="signoff-byline">{t.undo.undone}</span> : <UndoButton entry={entry} />}
        </div>
      )}
    </div>
  );
}

/** The record that an entry is about. Its path is long, and says nothing that the summary does not. */
function recordOf(entry: LogEntry): { id: string; path: string } | undefined {
  const kind = (['job', 'handoff', 'proposal'] as const).find((each) => entry.action.startsWith(`${each}.`));
  const [id, path] = [kind && entry[kind], entry.paths[0]];
  return id && path ? { id, path } : undefined;
}

function UndoButton({ entry }: { entry: LogEntry }) {
  const ui = useUi();
  const canUndo = useUndoable();
  const { id, action, paths } = entry;
  const [from = '', to] = paths;
  const button = (label: string, onClick: () => void) => (
    <DecisionButton onClick={onClick}>{label}</DecisionButton>
  );
  const isThere = (path: string) => ui.app.vault.getAbstractFileByPath(path) !== null;
  // A move needs no copy, only the file where it was put and room where it was.
  if (to !== undefined && isMove(entry) && (!isThere(to) || isThere(from))) return null;
  if (action === 'note.archive' && to)
    return button(ui.t.log.restore, () => ui.attempt(() => ui.perform(restoreNote, { path: to, to: from })));
  if (action === 'file.move' && to)
    return button(ui.t.undo.button, () => ui.attempt(() => ui.perform(moveBack, { path: to })));
  return canUndo(entry) ? button(ui.t.undo.button, () => confirmUndo(ui, { id })) : null;
}

/** Draws a heading over the first row of each day. `above` is the time of the row before. */
export function DayHeading({ at, above }: { at: string; above?: string }) {
  const { t } = useUi();
  const { day } = localDayAndTime(at);
  return above && localDayAndTime(above).day === day ? null : <div class="signoff-day">{t.log.day(day)}</div>;
}
