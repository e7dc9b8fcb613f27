import { linesOf } from '../../base/text/lines';
import { toPlainCaseless } from '../../base/text/normalize';
import { readProperties } from '../properties/read-properties';
import { readHeading } from './headings';

const CONTAINER_MARKS = /^(?:[\s>]|[-*+] |\d+[.)] )+/;
const UNDERLINE = /^[\s>]*(?:=+|-+)\s*$/;
const BLOCK_ID = /\^[\w-]+(?=[\s|]*$)/;
const HTML_ID = /(?:\b(?:id|name)=["']|\{#)([^"'}]+)/g;

/** Lists whatever a link's subpath may name in a note: its headings, its `^blocks` and its HTML ids. In doubt, a line counts. */
export function anchorsIn(note: string): string[] {
  const lines = linesOf(note.slice(readProperties(note).bodyStart));
  return lines.flatMap(({ text, fence }, at) => {
    if (fence !== null) return [];
    const isUnderlined = UNDERLINE.test(lines[at + 1]?.text ?? '');
    const heading =
      readHeading(text.replace(CONTAINER_MARKS, ''))?.title ?? (isUnderlined ? text : undefined);
    const ids = [...text.matchAll(HTML_ID)].map(([, id]) => id);
    // Another program's link to a heading leaves out the address of a link in it.
    return [heading, heading?.replace(/\]\([^()]*\)/g, ''), BLOCK_ID.exec(text)?.[0], ...ids].flatMap(
      (each) => each ?? [],
    );
  });
}

/**
 * Gives what must be equal for a subpath to name an anchor. Obsidian ignores letter case and most signs. This ignores
 * all signs and spaces, so that a link written for GitHub, such as `#what-now`, raises no alarm either.
 */
export function anchorKey(anchor: string): string {
  const letters = toPlainCaseless(anchor).replace(/[^\p{L}\p{N}]+/gu, '');
  return anchor.startsWith('^') ? `^${letters}` : letters;
}
