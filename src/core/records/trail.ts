import type { Catalogue } from '../../locales/catalogue';
import { readWords } from '../base/stored-phrase';
import { fieldsIn, formatEntryLine, type ParsedEntryLine } from '../base/text/entry-line';

export interface TrailEvent {
  readonly id: string;
  readonly parent?: string;
  readonly at: string;
  readonly by: string;
  readonly device: string;
  readonly action: string;
  readonly from?: string;
  readonly to: string;
  readonly why: string;
  /** Which of the product's phrases `why` is, for `readWords`. */
  readonly says?: string;
  /** On the first event, `job:ID` or `handoff:ID`, so that a record is known even with its properties broken. */
  readonly record?: string;
  /** `plan:HASH`: the name of the part that this event added, and the part's hash at that time. */
  readonly part?: string;
  /** The SHA-256 of the signed parts as they were approved. */
  readonly signed?: string;
  /** The person's decision, where the action does not tell it: a job that they reject is cancelled. */
  readonly decision?: string;
  /** The day on which a deferral ends, or the time at which a lease ends. */
  readonly until?: string;
  readonly assignee?: string;
  /** The note that a job wrote, or proposed a change to. */
  readonly path?: string;
  /** The agent that relayed the person's decision. */
  readonly relayed?: string;
  /** The last events of the sides of a fork that the person set aside. */
  readonly drops?: readonly string[];
  /** The dropped file that the record was made from, and the hash of its text. */
  readonly source?: string;
  readonly digest?: string;
}

const OPTIONAL = [
  'relayed',
  'record',
  'part',
  'signed',
  'decision',
  'until',
  'assignee',
  'path',
  'source',
  'digest',
  'says',
  'parent',
] as const;

export function formatTrailEvent(event: TrailEvent): string {
  const { at, action, why, by, from, to, device, drops, id } = event;
  const optional = Object.fromEntries(OPTIONAL.map((field) => [field, event[field]]));
  return formatEntryLine({ at, action, text: why, fields: { by, from, to, device, drops, ...optional, id } });
}

export function toTrailEvent(line: ParsedEntryLine): TrailEvent | null {
  const { id, by, to, device } = fieldsIn(line, ['id', 'by', 'to', 'device']);
  if (!id || !by || !to || !device) return null;
  const drops = line.all('drops');
  const { at, action, text: why } = line;
  const event = { id, at, by, device, action, from: line.first('from'), to, why };
  return Object.assign(fieldsIn(line, OPTIONAL), event, { drops: drops.length > 0 ? drops : undefined });
}

/** An event's reason, in the reader's language if it is the product's. */
export function whyOf(t: Catalogue, { why, says }: TrailEvent): string {
  return readWords(t, { text: why, says });
}
