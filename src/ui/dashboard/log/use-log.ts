import { useEffect, useMemo, useState } from 'preact/hooks';
import { openContext } from '../../../core/app/perform';
import { logSpans, readSpan, type LogSpan } from '../../../core/app/views/log-spans';
import type { Overview } from '../../../core/app/views/overview';
import { filterBy } from '../../../core/base/text/filter';
import { isDay } from '../../../core/base/time';
import type { Context } from '../../../core/vault/context';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import { useUi } from '../../ui-context';
import { entryWords } from './entry-words';

export interface LogChoice {
  readonly by: string;
  readonly day: string;
  readonly text: string;
}

export interface ReadSpan extends LogSpan {
  /** Absent until the span has been on screen. */
  readonly entries?: readonly LogEntry[];
  /** The entries that undo another, whether or not they pass the filter. */
  readonly undos?: readonly LogEntry[];
  readonly isCurrent: boolean;
}

interface Listing {
  readonly context: Context;
  readonly spans: readonly LogSpan[];
  /** The serial number of this listing. */
  readonly at: number;
}

export const keyOfSpan = ({ since }: LogSpan) => since ?? '';

/**
 * Lists the log in spans, and reads only those that `request` is called for. It lists them again with each new
 * `overview`.
 */
export function useLog(overview: Overview, choice: LogChoice) {
  const ui = useUi();
  const [listing, setListing] = useState<Listing | undefined>(undefined);
  const [error, setError] = useState('');
  const [readings, setReadings] = useState(0);
  const store = useMemo(
    () => ({
      read: new Map<string, { signature: string; entries: LogEntry[]; undos: LogEntry[] }>(),
      queue: Promise.resolve(),
    }),
    [choice],
  );
  const fail = (failure: unknown) => setError(ui.explain(failure));

  useEffect(() => {
    let isCurrent = true;
    void (async () => {
      const context = await openContext(ui.session);
      const spans = await logSpans(context);
      if (!isCurrent) return;
      setListing((last) => ({ context, spans, at: (last?.at ?? 0) + 1 }));
      setError('');
    })().catch(fail);
    return () => void (isCurrent = false);
  }, [ui, overview]);

  const spans = useMemo((): ReadSpan[] | undefined => {
    if (!listing) return undefined;
    const chosen = isDay(choice.day)
      ? [{ since: choice.day, until: choice.day, signature: '' }]
      : listing.spans;
    return chosen.map((span, at) => {
      // The newest span is always read again, since it also holds writes that a crash kept out of the log's files.
      const signature = at === 0 ? String(listing.at) : span.signature;
      const read = store.read.get(keyOfSpan(span));
      return { ...span, ...read, signature, isCurrent: read?.signature === signature };
    });
  }, [listing, store, readings]);

  /** Queues the reading of a span, one at a time. Returns the function that cancels it. */
  const request = ({ since, until, signature }: LogSpan) => {
    let isWanted = true;
    const key = keyOfSpan({ since, signature });
    const read = async () => {
      if (!isWanted || !listing || store.read.get(key)?.signature === signature) return;
      const filter = { by: choice.by, since, until };
      const { entries, undos, unreadable } = await readSpan(listing.context, filter, isDay(choice.day));
      const passes = filterBy(choice.text);
      const isWantedEntry = (entry: LogEntry) =>
        passes(...Object.values(entryWords(ui.t, entry, overview)), ...entry.paths, entry.source ?? '');
      store.read.set(key, {
        signature,
        entries: choice.text ? entries.filter(isWantedEntry) : entries,
        undos,
      });
      if (unreadable[0]) setError(unreadable[0].message);
      setReadings((count) => count + 1);
    };
    store.queue = store.queue.then(read).catch(fail);
    return () => void (isWanted = false);
  };
  return { spans, error, request };
}
