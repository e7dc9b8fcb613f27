import { bodyLinks } from './body-links';
import { isCanvas, readCanvas } from './canvas';
import type { EncodedText } from './encoded-text';
import { inlineLinks } from './inline-links';
import type { LinkResolver } from './link-resolver';
import { listedName } from './link-syntax';
import type { Damage, Note, Properties } from './note-index';
import { readProperties, readYaml } from './properties';
import { findPropertiesBlock } from './properties-block';
import { linksInValue } from './property-links';
import { linkingSpans } from './prose-spans';

/** A backslash, because YAML's escapes can spell a bracket. */
const MAY_HOLD_LINK = /\[\[|\]\(|\\/;

const NO_LINKS = Object.freeze(noCounts());

interface Contents {
  readonly properties: Properties;
  readonly links: readonly { readonly target: string }[];
  readonly damage: Damage | undefined;
}

/** A Markdown note or a canvas, as the index holds it. Damage is reported, never thrown. */
export function readNote(path: string, text: string, resolve: LinkResolver): Note {
  return noteOf(path, isCanvas(path) ? canvasContents(text) : markdownContents(text), resolve);
}

/** The same for a Markdown note, of which it decodes only the properties and the paragraphs with links. */
export function readEncodedNote(path: string, { bytes, decode }: EncodedText, resolve: LinkResolver): Note {
  const block = findPropertiesBlock(bytes);
  const yaml = block ? decode(block.start, block.start + block.source.length) : '';
  const { properties, damage } = readYaml(yaml);
  const links = MAY_HOLD_LINK.test(yaml) ? linksInValue(properties) : [];
  for (const { start, end } of linkingSpans(bytes, block?.bodyStart ?? 0)) {
    const prose = decode(start, end);
    for (const link of inlineLinks(prose, 0, prose.length)) links.push(link);
  }
  return noteOf(path, { properties, links, damage }, resolve);
}

function noteOf(path: string, { properties, links, damage }: Contents, resolve: LinkResolver): Note {
  let resolved: Record<string, number> | undefined;
  let unresolved: Record<string, number> | undefined;
  for (const { target } of links) {
    const file = resolve(target, path);
    const counts = file === null ? (unresolved ??= noCounts()) : (resolved ??= noCounts());
    const key = file ?? target.replace(/\.md$/i, '');
    counts[key] = (counts[key] ?? 0) + 1;
  }
  const note = { path, properties, resolved: resolved ?? NO_LINKS, unresolved: unresolved ?? NO_LINKS };
  return damage ? { ...note, damage } : note;
}

function markdownContents(text: string): Contents {
  const { properties, bodyStart, damage } = readProperties(text);
  const inBody = bodyLinks(text, bodyStart);
  const mayLinkInProperties = MAY_HOLD_LINK.test(text.slice(0, bodyStart));
  return {
    properties,
    links: mayLinkInProperties ? linksInValue(properties).concat(inBody) : inBody,
    damage,
  };
}

function canvasContents(text: string): Contents {
  const { fields, damage } = readCanvas(text);
  const links = fields.flatMap(({ name, value }) =>
    name === 'text' ? bodyLinks(value) : [{ target: listedName(value) }],
  );
  return { properties: {}, links, damage };
}

/** Without a prototype, because a note may well link to `[[constructor]]`. */
function noCounts(): Record<string, number> {
  return Object.create(null) as Record<string, number>;
}
