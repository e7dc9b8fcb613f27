import { openContext } from '../../../core/app/perform';
import type { Overview } from '../../../core/app/views/overview';
import { undoableTest } from '../../../core/app/views/undoable';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { useSnapshot, useUi } from '../../ui-context';
import { useAsync } from '../../use-async';

type Test = (entry: LogEntry) => boolean;

/** All rows share one look at the history. A row that scrolls in later has the answer at once, and so its full height. */
const looks = new WeakMap<Overview, { readonly pending: Promise<Test>; test?: Test }>();

/** Gives the test of whether this device can undo an entry. Until that is known, it can undo none. */
export function useUndoable(): Test {
  const { session } = useUi();
  const { overview } = useSnapshot();
  const { result } = useAsync(async () => {
    if (!overview) return undefined;
    const look = looks.get(overview) ?? {
      pending: openContext(session).then((context) => undoableTest(context, overview.sets)),
    };
    looks.set(overview, look);
    return (look.test = await look.pending);
  }, [overview]);
  return (overview && looks.get(overview)?.test) ?? result ?? (() => false);
}
