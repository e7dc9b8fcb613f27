import { fieldsIn, formatEntryLine, type EntryLine, type ParsedEntryLine } from '../../base/text/entry-line';

/** The fields that only some entries have, in the order in which they are written. */
const DETAILS = [
  /** How a note was written: `append`, `edit` and so on. */
  'mode',
  /** A record's status after the change. */
  'status',
  /** Who proposed a change that the person applied. */
  'author',
  /** The agent that relayed the person's decision. */
  'relayed',
  'job',
  'schedule',
  'run',
  'handoff',
  'proposal',
  /** The id of the entry that this entry undoes. */
  'undoes',
  /** Whose change an undo takes back. */
  'whose',
  /** The ids of the pauses that a resume ends, with spaces between them. */
  'resumes',
  /** Shared by the writes of one conversation of an agent, or of one undo. */
  'session',
  /** Set when the change may hold someone else's edit too. */
  'mixed',
  /** Shared by the writes that make one change, which are undone together. */
  'group',
  /** The ids of the memory entries that a promotion moves, with spaces between them. */
  'promotes',
  /** Where those entries come from: `hot_memory` or `hermes`. */
  'store',
  /** The hashes of the first path's text before and after the change. */
  'before',
  'after',
  /** Which of the product's phrases the summary is, for `readWords`. */
  'says',
  'device',
] as const;

/** The fields that hold several values. */
const LISTS = [
  /** The ids of the entries that the undo of a change set takes back. */
  'reverts',
  /** What a receipt or a move tells of: changes that were made, and changes that the person has reviewed. */
  'versions',
  'reviewed',
] as const;

type Details = Record<(typeof DETAILS)[number], string> & Record<(typeof LISTS)[number], readonly string[]>;

export interface LogEntry extends Readonly<Partial<Details>> {
  readonly id: string;
  /** A timestamp with its UTC offset. An entry from a log that the vault keeps in its own style may have only a day. */
  readonly at: string;
  readonly agent: string;
  readonly action: string;
  readonly paths: readonly string[];
  readonly summary: string;
  /** Set on an approval and its writes when the person edited the proposed change first. */
  readonly amended?: boolean;
  /** For an entry from a log that the vault keeps in its own style, the note that it was read from. */
  readonly source?: string;
}

/** `data` are further fields for whoever owns the action. They are no part of the entry when it is read. */
export function formatLogEntry(entry: LogEntry, data?: EntryLine['fields']): string {
  const { at, action, summary, agent, paths, id } = entry;
  // `upgraded` parses old-style summaries of entries with no group. A group stops it misreading a lookalike reason.
  const group = entry.group ?? (SUMMARY_WITH_FIELDS.test(summary) ? id : undefined);
  const details = {
    ...Object.fromEntries([...DETAILS, ...LISTS].map((field) => [field, entry[field]])),
    group,
  };
  const amended = entry.amended ? 'true' : undefined;
  return formatEntryLine({
    at,
    action,
    text: summary,
    fields: { by: agent, path: paths, amended, ...details, ...data, id },
  });
}

export function toLogEntry(line: ParsedEntryLine): LogEntry | null {
  const id = line.first('id');
  const agent = line.first('by');
  if (!id || !agent) return null;
  const entry = { id, at: line.at, agent, action: line.action, paths: line.all('path'), summary: line.text };
  for (const name of LISTS) if (line.first(name)) Object.assign(entry, { [name]: line.all(name) });
  return upgraded(Object.assign(entry, fieldsIn(line, DETAILS), line.first('amended') && { amended: true }));
}

/** Up to version 0.2.0, `remember` and `memory promote` kept `group`, `promotes` and `store` in their summaries. */
const SUMMARY_WITH_FIELDS =
  /^(?:Remember: .*|Promote ((?:[\da-f]{8} )+)from (the hot memory|Hermes)) \(change ([\w-]+)\)$/;

function upgraded(entry: LogEntry): LogEntry {
  const [, ids, from, group] = (entry.group === undefined && SUMMARY_WITH_FIELDS.exec(entry.summary)) || [];
  if (group === undefined) return entry;
  const promotion = ids && { promotes: ids.trim(), store: from === 'Hermes' ? 'hermes' : 'hot_memory' };
  return { ...entry, group, ...promotion };
}
