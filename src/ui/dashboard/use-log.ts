import { useEffect, useMemo, useState } from 'preact/hooks';
import { openContext } from '../../core/app/perform';
import { logSpans, type LogSpan } from '../../core/app/views/log-spans';
import type { Overview } from '../../core/app/views/overview';
import { isDay } from '../../core/base/text/time';
import type { Context } from '../../core/vault/context';
import type { LogEntry } from '../../core/writes/log/log-entry';
import { readLog } from '../../core/writes/log/read-log';
import { useDesk } from '../desk';

export interface LogChoice {
  readonly by: string;
  readonly day: string;
  readonly path: string;
}

export interface ReadSpan extends LogSpan {
  /** Absent until the span has been on screen. */
  readonly entries?: readonly LogEntry[];
  readonly isCurrent: boolean;
}

interface Listing {
  readonly context: Context;
  readonly spans: readonly LogSpan[];
  /** Counts the listings. */
  readonly at: number;
}

export const keyOfSpan = ({ since }: LogSpan) => since ?? '';

/** The log in spans, of which only those are read that `want` is called for. It looks again with each new `overview`. */
export function useLog(overview: Overview, choice: LogChoice) {
  const desk = useDesk();
  const [listing, setListing] = useState<Listing | undefined>(undefined);
  const [error, setError] = useState('');
  const [readings, setReadings] = useState(0);
  const store = useMemo(
    () => ({ read: new Map<string, { stamp: string; entries: LogEntry[] }>(), queue: Promise.resolve() }),
    [choice],
  );
  const fail = (failure: unknown) => setError(desk.explain(failure));

  useEffect(() => {
    let isCurrent = true;
    void (async () => {
      const context = await openContext(desk.session);
      const spans = await logSpans(context);
      if (!isCurrent) return;
      setListing((last) => ({ context, spans, at: (last?.at ?? 0) + 1 }));
      setError('');
    })().catch(fail);
    return () => void (isCurrent = false);
  }, [desk, overview]);

  const spans = useMemo((): ReadSpan[] | undefined => {
    if (!listing) return undefined;
    const chosen = isDay(choice.day) ? [{ since: choice.day, until: choice.day, stamp: '' }] : listing.spans;
    return chosen.map((span, at) => {
      // The first is always read again: it also holds writes that a crash kept out of the log's files.
      const stamp = at === 0 ? String(listing.at) : span.stamp;
      const read = store.read.get(keyOfSpan(span));
      return { ...span, stamp, entries: read?.entries, isCurrent: read?.stamp === stamp };
    });
  }, [listing, store, readings]);

  /** One reading at a time. Gives the function that withdraws the wish. */
  const want = ({ since, until, stamp }: LogSpan) => {
    let isWanted = true;
    const key = keyOfSpan({ since, stamp });
    const read = async () => {
      if (!isWanted || !listing || store.read.get(key)?.stamp === stamp) return;
      const filter = { by: choice.by, path: choice.path.trim(), since, until, limit: Infinity };
      store.read.set(key, { stamp, entries: (await readLog(listing.context, filter)).entries });
      setReadings((count) => count + 1);
    };
    store.queue = store.queue.then(read).catch(fail);
    return () => void (isWanted = false);
  };
  return { spans, error, want };
}
