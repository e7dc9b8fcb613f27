import { linkingSpans } from './blocks/prose-spans';
import { inlineLinks } from './links/inline-links';
import type { Link } from './links/link-syntax';
import { findPropertiesBlock } from './properties/properties-block';

/**
 * UTF-8 that is decoded only where it matters. Markdown's syntax is ASCII, and no byte of another character
 * is, so blocks can be found in the bytes. Decoding all of a Chinese note costs more than reading it.
 */
export interface EncodedText {
  /** One character for each byte. There is no BOM. */
  readonly bytes: string;
  readonly decode: (start: number, end: number) => string;
}

/** What the index needs of a Markdown note's text. */
export interface Outline {
  /** The source of its properties, without the fences. */
  readonly yaml: string;
  /** The links in its body. Their offsets are within their own paragraphs. */
  readonly links: readonly Link[];
}

/** Decodes only the properties and the paragraphs with links. */
export function outlineOf({ bytes, decode }: EncodedText): Outline {
  const block = findPropertiesBlock(bytes);
  const links: Link[] = [];
  for (const { start, end } of linkingSpans(bytes, block?.bodyStart ?? 0)) {
    const prose = decode(start, end);
    for (const link of inlineLinks(prose, 0, prose.length)) links.push(link);
  }
  return { yaml: block ? decode(block.start, block.start + block.source.length) : '', links };
}
