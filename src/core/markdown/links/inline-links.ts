import { linkingSpans } from '../blocks/prose-spans';
import { linkAddressAt, markdownLinkAt, wikilinkAt, type Link } from './link-syntax';

const SIGNIFICANT = /[\\`$<[\]]/g;
/** A wikilink lies on one line and holds no other `[[`. When links are nested, only the inner one counts. */
const WIKILINK = /\[\[(?!\[)[^[\]\n]*(?:(?:\[(?!\[)|\](?!\]))[^[\]\n]*)*\]\]/y;
const BACKTICKS = /`+/g;
/** A formula has no space just inside its dollar signs and no digit after them, which tells it from two prices. */
const INLINE_MATH = /\$(?![\s$])[^$\n]*[^\s$\\]\$(?!\d)/y;

/** Finds the links in the paragraph from `start` to `end`, skipping inline code, math and comments. */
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
    const addressSpan = start === undefined ? undefined : linkAddressAt(this.text, at + 1);
    if (start === undefined || !addressSpan) return at + 1;
    const link = markdownLinkAt(this.text, start, addressSpan);
    if (link) this.links.push(link);
    return addressSpan.linkEnd;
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
    // Remember where each length of run last occurs, so that later unclosed backticks need no search.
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

/** Finds the links in Markdown, starting at `from`. It takes time linear in the text's length. */
export function bodyLinks(text: string, from = 0): Link[] {
  return linkingSpans(text, from).flatMap(({ start, end }) => inlineLinks(text, start, end));
}
