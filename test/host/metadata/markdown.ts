import createMarkdownIt, { type StateInline, type Token } from 'markdown-it';
import type * as Api from 'obsidian';
import { internalTarget, wikilinkAt } from './references';

/** Guess: nothing between dollar signs that hug their content is indexed. */
const MATH = /\$\$[^]+?\$\$|\$(?!\s)[^$\n]*[^\s$\\]\$(?!\d)/y;
const END_OF_LINK = /\s*(?:"[^"]*"|'[^']*')?\s*\)/y;

const references = new WeakMap<Token, Api.Reference>();

/** The link or embed that a token stands for. */
export function referenceOf(token: Token): Api.Reference | undefined {
  return references.get(token);
}

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

function wikilink(state: StateInline, silent: boolean): boolean {
  const reference = wikilinkAt(state.src, state.pos);
  if (!reference || state.pos + reference.original.length > state.posMax) return false;
  if (!silent) references.set(state.push('wikilink', '', 0), reference);
  state.pos += reference.original.length;
  return true;
}

/** Notes down the source of a Markdown link, which markdown-it does not keep, and leaves the parsing to it. */
function markdownLinkSource(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax, md } = state;
  const bracket = src[pos] === '!' ? pos + 1 : pos;
  if (silent || src[bracket] !== '[') return false;
  const labelEnd = md.helpers.parseLinkLabel(state, bracket, bracket === pos);
  const opening = labelEnd < 0 ? undefined : matchAt(/\]\(\s*/y, src, labelEnd);
  if (!opening) return false;
  const destination = md.helpers.parseLinkDestination(src, labelEnd + opening.length, posMax);
  const closing = destination.ok && matchAt(END_OF_LINK, src, destination.pos);
  const link = internalTarget(destination.str);
  if (closing && link !== null) {
    const original = src.slice(pos, destination.pos + closing.length);
    const displayText = src.slice(bracket + 1, labelEnd);
    references.set(state.push('link_source', '', 0), { link, original, displayText });
  }
  return false;
}

function math(state: StateInline, silent: boolean): boolean {
  const formula = matchAt(MATH, state.src, state.pos);
  if (!formula || state.pos + formula.length > state.posMax) return false;
  if (!silent) state.pending += formula;
  state.pos += formula.length;
  return true;
}

/** Markdown as the app reads it. Reference-style definitions are not links there, and would swallow footnotes. */
export const markdown = createMarkdownIt({ html: true, breaks: true }).disable('reference');
markdown.inline.ruler.before('link', 'wikilink', wikilink);
markdown.inline.ruler.before('link', 'markdown_link_source', markdownLinkSource);
markdown.inline.ruler.before('link', 'math', math);
markdown.renderer.rules.link_source = () => '';
markdown.renderer.rules.wikilink = (tokens, index) => {
  const { link = '', displayText = '', original = '' } = references.get(tokens[index] as Token) ?? {};
  const embed = original.startsWith('!') ? ' data-embed' : '';
  return `<a class="internal-link"${embed} data-href="${escape(link)}" href="#">${escape(displayText)}</a>`;
};

function escape(text: string): string {
  return markdown.utils.escapeHtml(text);
}

/** A top-level block. Lines count from 0, and `lastLine` is part of it. */
export interface Block {
  tokens: [Token, ...Token[]];
  firstLine: number;
  lastLine: number;
}

/** Splits a note into blocks, leaving out its first `skippedLines` lines. */
export function parseBlocks(lines: string[], skippedLines: number): Block[] {
  const body = '\n'.repeat(skippedLines) + lines.slice(skippedLines).join('\n');
  const blocks: Block[] = [];
  for (const token of markdown.parse(body, {})) {
    if (token.level > 0 || !token.map) {
      blocks.at(-1)?.tokens.push(token);
      continue;
    }
    const firstLine = token.map[0];
    let lastLine = Math.min(token.map[1], lines.length) - 1;
    while (lastLine > firstLine && lines[lastLine]?.trim() === '') lastLine -= 1;
    blocks.push({ tokens: [token], firstLine, lastLine });
  }
  return blocks;
}
