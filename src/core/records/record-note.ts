import { parseEntryLine } from '../base/text/entry-line';
import { inertJson } from '../base/text/inert';
import { lineEndOf, linesOf } from '../base/text/lines';
import type { Properties } from '../markdown/note-index';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import type { PayloadPart } from './record';
import { toTrailEvent, type TrailEvent } from './trail';

const PAYLOAD_HEADING = '## Payload';
const TRAIL_HEADING = '## Trail';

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

/**
 * The parts of a record's note that carry data, with their positions. The rest is for display or is the person's text.
 */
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
      // Events are read even inside a code fence, so that a fence left unclosed cannot hide the latest decision.
      const entry = parseEntryLine(line);
      const event = entry && toTrailEvent(entry);
      if (event) events.push({ event, line, end });
    }
  });
  return { properties: ownProperties(text), events, fences, payloadHeadingStart };
}

/** Reads the properties. If a sync's merge doubled a key and broke the YAML, the product's own keys are still read. */
function ownProperties(text: string): Properties {
  const { properties, damage, bodyStart } = readProperties(text);
  if (!damage) return properties;
  const pairs = [...text.slice(0, bodyStart).matchAll(/^(signoff\w*): *["']?([^"'\r\n]*)/gm)];
  return Object.fromEntries(pairs.map(([, key = '', value = '']) => [key, value.trim()]));
}

export const REVIEW_BLOCK = 'signoff';
/** `styles.css` hides the properties of a note with this class, so that the review bar comes right below its title. */
const RECORD_CLASS = 'signoff-record';

/** What one or more events add to a record's note. */
export interface RecordAddition {
  readonly properties: Readonly<Record<string, string | number>>;
  readonly sections: readonly string[];
  readonly fences: readonly string[];
  readonly trail: readonly string[];
}

export function partFence(part: PayloadPart, eventId: string): string {
  return `\`\`\`json ${part.name} ${eventId}\n${inertJson(part.value)}\n\`\`\``;
}

export function newRecordNote({ properties, sections, fences, trail }: RecordAddition, path: string): string {
  const blocks = [
    `\`\`\`${REVIEW_BLOCK}\n\`\`\``,
    ...sections,
    PAYLOAD_HEADING,
    ...fences,
    TRAIL_HEADING,
    trail.join('\n'),
  ];
  const text = withProperties(`\n${blocks.join('\n\n')}\n`, properties, path);
  return setProperty(text, 'cssclasses', [RECORD_CLASS], path);
}

/**
 * Adds to a record's note. Below the properties it only inserts, so the person's own text survives, and a line-by-line
 * merge of two devices' versions keeps both additions.
 */
export function extendRecordNote(text: string, addition: RecordAddition, path: string): string {
  const note = readRecordNote(text);
  const lineEnd = lineEndOf(text);
  const insertions = [
    {
      at: note.payloadHeadingStart ?? note.fences[0]?.start,
      lines: addition.sections.flatMap((s) => [s, '']),
    },
    { at: note.fences[note.fences.length - 1]?.end, lines: addition.fences.flatMap((fence) => ['', fence]) },
    { at: note.events[note.events.length - 1]?.end, lines: addition.trail },
  ]
    .filter(({ lines }) => lines.length > 0)
    .map(({ at = text.length, lines }, order) => ({ at, lines, order }))
    .sort((a, b) => b.at - a.at || b.order - a.order);

  let result = text;
  for (const { at, lines } of insertions) {
    const lead = result[at - 1] === '\n' ? '' : '\n';
    result =
      result.slice(0, at) + `${lead}${lines.join('\n')}\n`.replace(/\r?\n/g, lineEnd) + result.slice(at);
  }
  return withProperties(withoutDoubledKeys(result), addition.properties, path);
}

function withProperties(text: string, properties: RecordAddition['properties'], path: string): string {
  return Object.entries(properties).reduce(
    (result, [key, value]) => setProperty(result, key, value, path),
    text,
  );
}

/** Repairs the properties after a line-by-line merge, which can double a key and leave git's conflict markers. */
function withoutDoubledKeys(text: string): string {
  const { damage, bodyStart } = readProperties(text);
  if (!damage) return text;
  const seen = new Set<string>();
  const unmarked = text.slice(0, bodyStart).replace(/^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?\r?\n/gm, '');
  const own = new RegExp(`^(?:(signoff\\w*):.*|cssclasses:\\s+- ${RECORD_CLASS})\\r?\\n`, 'gm');
  const head = unmarked.replace(own, (line, key: string = RECORD_CLASS) => {
    const isFirst = !seen.has(key);
    seen.add(key);
    return isFirst ? line : '';
  });
  return head + text.slice(bodyStart);
}
