import { PERSON } from '../../core/caller';
import { restoreNote } from '../../core/health/operations';
import type { LogEntry } from '../../core/log/log-entry';
import { localDayAndTime } from '../../core/text/time';
import { useDesk } from '../desk';
import { FileLink } from '../parts/file-link';

export function LogItem({ entry }: { entry: LogEntry }) {
  const desk = useDesk();
  const words = desk.t.log;
  const { at, agent, action, summary, paths, source, job, handoff } = entry;
  const [first = '', second = ''] = paths;
  const isRecord = Boolean(job ?? handoff);
  const canRestore = action === 'note.archive' && desk.exists(second) && !desk.exists(first);
  return (
    <li class={`signoff-item signoff-entry${action === 'refused' ? ' is-refused' : ''}`}>
      <div class="signoff-item-head">
        <span class="signoff-entry-who">
          {source ? (
            action
          ) : (
            <>
              <strong>{agent === PERSON ? words.you : agent}</strong> {words.action(action)}
            </>
          )}
        </span>
        <time class="signoff-age" dateTime={at}>
          {localDayAndTime(at).time}
        </time>
      </div>
      {isRecord ? (
        <FileLink path={first} class="signoff-item-text">
          {summary}
        </FileLink>
      ) : (
        <p class="signoff-item-text">{summary}</p>
      )}
      {!isRecord &&
        (source ? [source] : paths).map((path) => (
          <FileLink key={path} path={path} class="signoff-path">
            {path}
          </FileLink>
        ))}
      {canRestore && (
        <div class="signoff-actions">
          <button
            type="button"
            onClick={() => desk.attempt(() => desk.perform(restoreNote, { path: second, to: first }))}
          >
            {words.restore}
          </button>
        </div>
      )}
    </li>
  );
}
