import { isScalar, visit, type Scalar } from 'yaml';
import type { Span } from '../../base/text/splice';
import { parseYaml } from '../properties/full-yaml';
import { findPropertiesBlock } from '../properties/properties-block';
import { inlineLinks } from './inline-links';
import type { Link } from './link-syntax';

/**
 * A property whose value is a link. The span is the value as written, quotes included. The link's offsets are within
 * `value`.
 */
export interface LinkProperty extends Span {
  readonly value: string;
  readonly style: Scalar.Type | undefined;
  readonly link: Link;
}

/** Finds the links in parsed properties, at any depth. A link's offsets are within its own value. */
export function linksInValue(value: unknown, links: Link[] = []): Link[] {
  if (typeof value === 'string') {
    const link = wholeLink(value);
    if (link) links.push(link);
  } else if (typeof value === 'object' && value !== null) {
    for (const child of Object.values(value)) linksInValue(child, links);
  }
  return links;
}

/**
 * Finds the links in properties with their positions in the note. It is slower than `linksInValue`, and the properties
 * must be undamaged.
 */
export function linkProperties(text: string): LinkProperty[] {
  const block = findPropertiesBlock(text);
  if (!block) return [];
  const found: LinkProperty[] = [];
  visit(parseYaml(block.source), (role, node) => {
    if (role === 'key') return visit.SKIP;
    if (!isScalar(node) || typeof node.value !== 'string' || !node.range) return undefined;
    const link = wholeLink(node.value);
    const [start, end] = [block.start + node.range[0], block.start + node.range[1]];
    if (link) found.push({ start, end, value: node.value, style: node.type, link });
    return undefined;
  });
  return found;
}

/** Obsidian counts a value that is a link, but not one that only contains a link. */
function wholeLink(value: string): Link | undefined {
  if (!value.startsWith('[') && !value.startsWith('![')) return undefined;
  const link = inlineLinks(value, 0, value.length).at(-1);
  return link?.start === 0 && link.end === value.length ? link : undefined;
}
