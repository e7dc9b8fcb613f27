import { inlineLinks } from './inline-links';
import type { Link } from './link-syntax';
import { proseSpans } from './prose-spans';

/** Every link has one of these. Most web addresses are ruled out here, which spares reading around them. */
const SIGN_OF_LINK = /\[\[|\]\((?!https?:)/g;

/** The links in Markdown from `from` on, in time linear in its length. */
export function bodyLinks(text: string, from = 0): Link[] {
  const signs: number[] = [];
  SIGN_OF_LINK.lastIndex = from;
  while (SIGN_OF_LINK.test(text)) signs.push(SIGN_OF_LINK.lastIndex - 1);
  const lastSign = signs.at(-1);
  if (lastSign === undefined) return [];

  const links: Link[] = [];
  let nextSign = 0;
  for (const { start, end } of proseSpans(text, from, lastSign)) {
    while ((signs[nextSign] ?? Infinity) < start) nextSign++;
    if ((signs[nextSign] ?? Infinity) >= end) continue;
    for (const link of inlineLinks(text, start, end)) links.push(link);
  }
  return links;
}
