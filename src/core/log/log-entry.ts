import { formatEntryLine, type ParsedEntryLine } from '../text/entry-line';

export interface LogEntry {
  readonly id: string;
  /** With its offset. An entry from the vault's own log may have only a day. */
  readonly at: string;
  readonly agent: string;
  readonly action: string;
  readonly paths: readonly string[];
  readonly summary: string;
  readonly device?: string;
  readonly job?: string;
  readonly handoff?: string;
  /** The record's status after the change. */
  readonly status?: string;
  /** The first path's hashes around the change. */
  readonly before?: string;
  readonly after?: string;
  /** Set for an entry that was read from a log that the vault keeps itself: that note. */
  readonly source?: string;
}

export function formatLogEntry(entry: LogEntry): string {
  const { at, action, summary, agent, paths, job, handoff, status, before, after, device, id } = entry;
  const fields = { by: agent, status, path: paths, job, handoff, before, after, device, id };
  return formatEntryLine({ at, action, text: summary, fields });
}

export function toLogEntry(line: ParsedEntryLine): LogEntry | null {
  const id = line.first('id');
  const agent = line.first('by');
  if (!id || !agent) return null;
  return {
    id,
    at: line.at,
    agent,
    action: line.action,
    paths: line.all('path'),
    summary: line.text,
    device: line.first('device'),
    job: line.first('job'),
    handoff: line.first('handoff'),
    status: line.first('status'),
    before: line.first('before'),
    after: line.first('after'),
  };
}
