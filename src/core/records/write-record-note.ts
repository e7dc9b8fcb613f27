import { inertJson } from '../base/text/inert';
import { lineEndOf } from '../base/text/lines';
import { readProperties } from '../markdown/properties/read-properties';
import { setProperty } from '../markdown/properties/set-property';
import { PAYLOAD_HEADING, readRecordNote, TRAIL_HEADING } from './read-record-note';
import type { PayloadPart } from './record';

export const REVIEW_BLOCK = 'signoff';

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
  return withProperties(`\n${blocks.join('\n\n')}\n`, properties, path);
}

/**
 * Below the properties this only ever inserts. So whatever the person wrote survives wherever it stands,
 * and a line merge of two devices' versions keeps both.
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

/** A line merge leaves a key twice, and git's puts its markers around the two. */
function withoutDoubledKeys(text: string): string {
  const { damage, bodyStart } = readProperties(text);
  if (!damage) return text;
  const seen = new Set<string>();
  const unmarked = text.slice(0, bodyStart).replace(/^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?\r?\n/gm, '');
  const head = unmarked.replace(/^(signoff\w*):.*\r?\n/gm, (line, key: string) => {
    const isFirst = !seen.has(key);
    seen.add(key);
    return isFirst ? line : '';
  });
  return head + text.slice(bodyStart);
}
