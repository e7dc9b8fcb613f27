const QUOTE = 0;
const TAB_WIDTH = 4;
/** Every line is checked against every open container, so unlimited nesting would take quadratic time. */
const MAX_DEPTH = 64;
/** Avoids `\s`, which in undecoded UTF-8 would mistake one byte of a character for a no-break space. */
const MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t\r\n]|$)|\[\^[^ \t\r\n\]]+\]:/y;

export const CODE_INDENT = 4;

/**
 * Steps over the quote marks, bullets and indentation that begin each line, by CommonMark's rules.
 * Only they tell indented code from a nested list item, and say where an unclosed fence ends.
 */
export class Containers {
  /** Where the line's content starts. */
  at = 0;
  /** The open containers, outermost first. Each is `QUOTE`, or the columns by which a list item indents its content. */
  private readonly open: number[] = [];
  private continued = 0;
  private column = 0;
  private margin = 0;
  private lineEnd = 0;

  constructor(private readonly text: string) {}

  /** How many columns the content is indented within its containers. */
  get indent(): number {
    return this.column - this.margin;
  }

  get isBlank(): boolean {
    return this.at >= this.lineEnd;
  }

  /** Moves to a line, and answers whether it continues every open container. */
  enterLine(start: number, end: number): boolean {
    this.at = start;
    this.lineEnd = end;
    this.column = this.margin = 0;
    this.skipSpaces();
    for (this.continued = 0; this.continued < this.open.length; this.continued++) {
      const width = this.open[this.continued] ?? QUOTE;
      if (width === QUOTE ? !this.skipQuoteMark() : !this.isBlank && this.indent < width) return false;
      this.margin += width;
    }
    return true;
  }

  /** Answers whether the line starts any quote, list item or footnote. */
  openNew(): boolean {
    const before = this.continued;
    while (this.continued < MAX_DEPTH) {
      const width = this.skipQuoteMark() ? QUOTE : this.skipMarker();
      if (width === undefined) break;
      this.closeRest();
      this.continued = this.open.push(width);
    }
    return this.continued > before;
  }

  /** Ends the containers that this line did not continue. */
  closeRest(): void {
    while (this.open.length > this.continued) this.open.pop();
  }

  private skipQuoteMark(): boolean {
    if (this.text[this.at] !== '>' || this.indent >= CODE_INDENT) return false;
    const afterMark = this.skip(1);
    this.margin = Math.min(this.column, afterMark + 1);
    return true;
  }

  private skipMarker(): number | undefined {
    MARKER.lastIndex = this.at;
    if (this.indent >= CODE_INDENT || !MARKER.test(this.text)) return undefined;
    const outerMargin = this.margin;
    const isFootnote = this.text[this.at] === '[';
    const length = MARKER.lastIndex - this.at;
    // Only a label's ASCII takes columns, so that tabs after it are as wide in bytes as in decoded text.
    const columns = isFootnote
      ? this.text.slice(this.at, this.at + length).replace(/[^ -~]/g, '').length
      : length;
    const afterMarker = this.skip(length, columns);
    const startsWithCode = !isFootnote && this.column - afterMarker > CODE_INDENT;
    this.margin = this.isBlank || startsWithCode ? afterMarker + 1 : this.column;
    return isFootnote ? CODE_INDENT : this.margin - outerMargin;
  }

  /** Steps over a mark and the spaces after it, and answers the column at which the mark ends. */
  private skip(length: number, columns = length): number {
    this.at += length;
    const afterMark = (this.column += columns);
    this.skipSpaces();
    return afterMark;
  }

  private skipSpaces(): void {
    for (; this.at < this.lineEnd; this.at++) {
      const character = this.text[this.at];
      if (character === ' ') this.column++;
      else if (character === '\t') this.column += TAB_WIDTH - (this.column % TAB_WIDTH);
      else return;
    }
  }
}
