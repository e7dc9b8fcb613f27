import { parseEntryLine } from '../base/text/entry-line';
import { linesOf } from '../base/text/lines';
import type { Properties } from '../markdown/note-index';
import { readProperties } from '../markdown/properties/read-properties';
import { toTrailEvent, type TrailEvent } from './trail-event';

export const PAYLOAD_HEADING = '## Payload';
export const TRAIL_HEADING = '## Trail';

/** ` ```json plan k3f9a2bq`: the part's name, and the event that added it. */
const PART_FENCE = /^ {0,3}(?:`{3,}|~{3,}) ?json ([a-z]+) ([a-z0-9]+)\s*$/;

export interface PartFence {
  readonly name: string;
  readonly event: string;
  readonly json: string;
  /** The line of the opening fence, from 1. */
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** The pieces of a record's note that carry meaning, and where they stand. The rest is for display, or the person's. */
export interface RecordNote {
  readonly properties: Properties;
  readonly events: readonly { readonly event: TrailEvent; readonly line: string; readonly end: number }[];
  readonly fences: readonly PartFence[];
  readonly payloadHeadingStart?: number;
}

export function readRecordNote(text: string): RecordNote {
  const events: RecordNote['events'][number][] = [];
  const fences: PartFence[] = [];
  let payloadHeadingStart: number | undefined;
  let open: { name: string; event: string; line: number; start: number; jsonStart: number } | undefined;

  linesOf(text).forEach(({ text: line, start, end, fence }, index) => {
    if (fence === 'open') {
      const [, name, event] = PART_FENCE.exec(line) ?? [];
      open = name && event ? { name, event, line: index + 1, start, jsonStart: end } : undefined;
    } else if (fence === 'close' && open) {
      const json = text.slice(open.jsonStart, start);
      fences.push({ name: open.name, event: open.event, line: open.line, start: open.start, json, end });
    } else if (fence === null && line.trim() === PAYLOAD_HEADING) {
      payloadHeadingStart ??= start;
    } else {
      // Also inside a fence: one that a comment left unclosed must not hide the latest decision.
      const entry = parseEntryLine(line);
      const event = entry && toTrailEvent(entry);
      if (event) events.push({ event, line, end });
    }
  });
  return { properties: ownProperties(text), events, fences, payloadHeadingStart };
}

/** A line merge can leave a key twice, which is invalid YAML; the product's own keys can still be read. */
function ownProperties(text: string): Properties {
  const { properties, damage, bodyStart } = readProperties(text);
  if (!damage) return properties;
  const pairs = [...text.slice(0, bodyStart).matchAll(/^(signoff\w*): *["']?([^"'\r\n]*)/gm)];
  return Object.fromEntries(pairs.map(([, key = '', value = '']) => [key, value.trim()]));
}
