import { linesOf, type Line } from '../../base/text/lines';
import { findPropertiesBlock } from '../properties/properties-block';

export interface Heading {
  /** From 1 to 6. */
  readonly level: number;
  /** Without the marks before and after it. It may be empty. */
  readonly title: string;
}

const OPENING = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
/** The space tells closing marks from the end of a title such as `C#`. */
const CLOSING = /(?:^|[ \t])#+$/;

/** Reads a line such as `## Title` by CommonMark's rule, which Obsidian follows. `#tag` is no heading. */
export function readHeading(line: string): Heading | undefined {
  const [opening, marks] = OPENING.exec(line) ?? [];
  if (!opening || !marks) return undefined;
  return { level: marks.length, title: line.slice(opening.length).trim().replace(CLOSING, '').trimEnd() };
}

/** Lists the headings of a note with their lines. A `#` in the properties or in a code fence starts none. */
export function listHeadings(note: string): (Heading & Line)[] {
  const bodyStart = findPropertiesBlock(note)?.bodyStart ?? 0;
  return linesOf(note).flatMap((line) => {
    const heading = line.fence === null && line.start >= bodyStart && readHeading(line.text);
    return heading ? { ...line, ...heading } : [];
  });
}
