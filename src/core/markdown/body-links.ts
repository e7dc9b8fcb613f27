import { inlineLinks } from './inline-links';
import type { Link } from './link-syntax';
import { linkingSpans } from './prose-spans';

/** The links in Markdown from `from` on, in time linear in its length. */
export function bodyLinks(text: string, from = 0): Link[] {
  return linkingSpans(text, from).flatMap(({ start, end }) => inlineLinks(text, start, end));
}
