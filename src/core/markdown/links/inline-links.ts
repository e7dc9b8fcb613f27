import { linkingSpans } from '../blocks/prose-spans';
import { linkAddressAt, markdownLinkAt, wikilinkAt, type Link } from './link-syntax';

const SIGNIFICANT = /[\\`$<[\]]/g;
/** On one line, and with no other `[[` inside: of nested links only the inner one counts. */
const WIKILINK = /\[\[(?!\[)[^[\]\n]*(?:(?:\[(?!\[)|\](?!\]))[^[\]\n]*)*\]\]/y;
const BACKTICKS = /`+/g;
/** Prices are no formula: that has no space inside its dollars, and no digit after them. */
const INLINE_MATH = /\$(?![\s$])[^$\n]*[^\s$\\]\$(?!\d)/y;

/** The links in the paragraph of `text` from `start` to `end`, outside inline code, math and comments. */
export function inlineLinks(text: string, start: number, end: number): Link[] {
  return new InlineScanner(text.slice(0, end)).scan(start);
}

/** Each step takes the offset of a significant character, and answers where to go on. */
class InlineScanner {
  private readonly links: Link[] = [];
  private readonly openBrackets: number[] = [];
  private commentsClose = true;
  private lastBacktickRuns: Map<number, number> | undefined;
  private escapedAt = -1;

  constructor(private readonly text: string) {}

  scan(start: number): Link[] {
    SIGNIFICANT.lastIndex = start;
    while (SIGNIFICANT.test(this.text)) SIGNIFICANT.lastIndex = this.step(SIGNIFICANT.lastIndex - 1);
    return this.links;
  }

  private step(at: number): number {
    switch (this.text[at]) {
      case '[':
        return this.openBracket(at);
      case ']':
        return this.closeBracket(at);
      case '`':
        return this.skipCode(at);
      case '$':
        return this.skipMath(at);
      case '<':
        return this.skipComment(at);
      default:
        this.escapedAt = at + 1;
        return at + 2;
    }
  }

  private openBracket(at: number): number {
    const embed = this.text[at - 1] === '!' && this.escapedAt !== at - 1;
    WIKILINK.lastIndex = at;
    const link = WIKILINK.test(this.text) && wikilinkAt(this.text, at, WIKILINK.lastIndex - 2, embed);
    if (link) {
      this.links.push(link);
      return link.end;
    }
    this.openBrackets.push(embed ? at - 1 : at);
    return at + 1;
  }

  private closeBracket(at: number): number {
    const start = this.openBrackets.pop();
    const destination = start === undefined ? undefined : linkAddressAt(this.text, at + 1);
    if (start === undefined || !destination) return at + 1;
    const link = markdownLinkAt(this.text, start, destination);
    if (link) this.links.push(link);
    return destination.linkEnd;
  }

  private skipCode(at: number): number {
    let end = at;
    while (this.text[end] === '`') end++;
    const length = end - at;
    if (this.lastBacktickRuns && (this.lastBacktickRuns.get(length) ?? -1) < end) return end;

    const runs = new Map<number, number>();
    BACKTICKS.lastIndex = end;
    for (let run; (run = BACKTICKS.exec(this.text));) {
      if (run[0].length === length) return BACKTICKS.lastIndex;
      runs.set(run[0].length, run.index);
    }
    // Having seen every later run, no other opening has to search in vain.
    this.lastBacktickRuns = runs;
    return end;
  }

  private skipMath(at: number): number {
    if (this.text[at + 1] === '$') return Math.max(at, this.text.indexOf('$$', at + 2)) + 2;
    INLINE_MATH.lastIndex = at;
    return INLINE_MATH.test(this.text) ? INLINE_MATH.lastIndex : at + 1;
  }

  private skipComment(at: number): number {
    if (!this.commentsClose || !this.text.startsWith('<!--', at)) return at + 1;
    const close = this.text.indexOf('-->', at + 2);
    this.commentsClose = close >= 0;
    return Math.max(at + 1, close);
  }
}

/** The links in Markdown from `from` on, in time linear in its length. */
export function bodyLinks(text: string, from = 0): Link[] {
  return linkingSpans(text, from).flatMap(({ start, end }) => inlineLinks(text, start, end));
}
