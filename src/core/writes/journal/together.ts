import type { LogEntry } from '../log/log-entry';

const MARK = / \(change [\w-]+\)$/;

/** The summary for each of several writes that are one change. An undo repeats a summary, and so stays one change too. */
export function together(summary: string, id: string): string {
  return `${summary} (change ${id})`;
}

/**
 * The entries with the other parts of their changes: for each note the newest write, or undo, in the same direction.
 * `writes` are newest first, and so is the result.
 */
export function withOtherParts(chosen: readonly LogEntry[], writes: readonly LogEntry[]): LogEntry[] {
  const byId = new Map(writes.map((entry) => [entry.id, entry]));
  const takesBack = (entry: LogEntry) => {
    const chain = new Set<LogEntry>();
    for (let at = byId.get(entry.id); at?.undoes && !chain.has(at); at = byId.get(at.undoes)) chain.add(at);
    return chain.size % 2 === 1;
  };
  const changeOf = (entry: LogEntry) => MARK.test(entry.summary) && `${takesBack(entry)} ${entry.summary}`;
  const changes = new Set(chosen.map(changeOf));
  const parts = new Set<string>();
  return writes.filter((entry) => {
    const change = changeOf(entry);
    if (!change) return chosen.includes(entry);
    const part = `${change} ${entry.paths[0]}`;
    return changes.has(change) && !parts.has(part) && parts.add(part);
  });
}
