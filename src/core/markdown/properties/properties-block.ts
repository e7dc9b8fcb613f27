export interface PropertiesBlock {
  /** The YAML between the fences, with its last line end. */
  readonly source: string;
  /** Where `source` starts in the note. */
  readonly start: number;
  /** The offset after the closing fence's line. */
  readonly bodyStart: number;
}

const OPENING = /^\ufeff?---[ \t]*\r?\n/;
const CLOSING = /\n---[ \t]*(?:\r?\n|$)/g;

/** Finds a note's properties. A block that is never closed gives null, since Obsidian shows its dashes as a rule. */
export function findPropertiesBlock(text: string): PropertiesBlock | null {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return null;
  CLOSING.lastIndex = start - 1;
  const closing = CLOSING.exec(text);
  return closing && { source: text.slice(start, closing.index + 1), start, bodyStart: CLOSING.lastIndex };
}
