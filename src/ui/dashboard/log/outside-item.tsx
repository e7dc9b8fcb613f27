import { debounce } from 'obsidian';
import { useEffect, useState } from 'preact/hooks';
import { openContext } from '../../../core/app/perform';
import type { Overview } from '../../../core/app/views/overview';
import { localDayAndTime } from '../../../core/base/time';
import { outsideChanges, type OutsideChange } from '../../../core/monitoring/audit/outside-changes';
import { editsHere } from '../../../obsidian/audit/audit-storage';
import { FileLink } from '../../parts/file-link';
import { VirtualList } from '../../parts/list/virtual-list';
import { useUi } from '../../ui-context';

const QUIET_MS = 3000;
const PATHS_SHOWN = 3;

/**
 * Returns the changes made outside Obsidian. It looks again when the log has changed, and when notes have stopped
 * changing.
 */
export function useOutsideChanges(overview: Overview): readonly OutsideChange[] {
  const { app, session } = useUi();
  const [changes, setChanges] = useState<readonly OutsideChange[]>([]);
  useEffect(() => {
    let isCurrent = true;
    // An error is not shown here, since the log shows the same one.
    const look = () =>
      void openContext(session)
        .then((context) => outsideChanges(context, editsHere(app)))
        .then(
          (found) => isCurrent && setChanges(found),
          () => undefined,
        );
    const whenQuiet = debounce(look, QUIET_MS, true);
    const events = [app.vault.on('create', whenQuiet), app.vault.on('modify', whenQuiet)];
    look();
    return () => {
      isCurrent = false;
      whenQuiet.cancel();
      for (const event of events) app.vault.offref(event);
    };
  }, [app, session, overview]);
  return changes;
}

/** Keys a change by its earliest note, which stays the same while later ones join it. */
export const keyOfChange = ({ paths }: OutsideChange) => paths[paths.length - 1] ?? '';

/** `expanded` holds the keys of changes that show all their notes, and outlives a row that scrolls out of sight. */
export function OutsideItem({ change, expanded }: { change: OutsideChange; expanded: Set<string> }) {
  const { audit: words } = useUi().t;
  const [, redraw] = useState({});
  const { at, paths } = change;
  const isExpanded = expanded.has(keyOfChange(change));
  const toggle = () => {
    expanded[isExpanded ? 'delete' : 'add'](keyOfChange(change));
    redraw({});
  };
  const link = (path: string) => (
    <FileLink key={path} path={path} class="signoff-path">
      {path}
    </FileLink>
  );
  return (
    <div class="signoff-item signoff-entry">
      <div class="signoff-item-head">
        <span class="signoff-byline" aria-label={words.elsewhereHint}>
          {words.elsewhere}
        </span>
        <time class="signoff-age" dateTime={at}>
          {localDayAndTime(at).time}
        </time>
      </div>
      {paths.slice(0, PATHS_SHOWN).map(link)}
      {paths.length > PATHS_SHOWN && (
        <button type="button" class="signoff-plain signoff-path" aria-expanded={isExpanded} onClick={toggle}>
          {words.more(paths.length - PATHS_SHOWN)}
        </button>
      )}
      {isExpanded && (
        <VirtualList items={paths.slice(PATHS_SHOWN)} keyOf={String} estimate={20}>
          {link}
        </VirtualList>
      )}
    </div>
  );
}
