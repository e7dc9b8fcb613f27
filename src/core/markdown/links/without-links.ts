/** A wikilink, the address of a Markdown link, or a file that a canvas shows. */
const LINK =
  /\[\[[^[\]\n]*\]\]|\]\((?:[^()\n]|\([^()\n]*\))*\)|"(?:file|background)":\s*"(?:[^"\\\n]|\\.)*"/g;

/** Blanks a text's links, so that two texts can be compared for everything else. */
export function withoutLinks(text: string): string {
  return text.replace(LINK, '\0');
}

/** What `withoutLinks` blanks, in order. */
export function linksIn(text: string): string[] {
  return text.match(LINK) ?? [];
}
