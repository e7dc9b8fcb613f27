import { isCanvas, readCanvas, type CanvasField } from './canvas';
import { bodyLinks } from './links/inline-links';
import type { LinkResolver } from './links/link-resolver';
import { normalizeLinkName, type Link } from './links/link-syntax';
import { linksInValue } from './links/property-links';
import type { Damage, FileTraits, Note, Properties } from './note-index';
import type { Outline } from './outline';
import { readProperties, readYaml } from './properties/read-properties';

/** A backslash counts too, because a YAML escape can spell a bracket. */
const MAY_HOLD_LINK = /\[\[|\]\(|\\/;

const NO_LINKS = Object.freeze(noCounts());

/** What a note's own text says, whatever other files there are. */
export interface Contents {
  readonly properties: Properties;
  readonly targets: readonly string[];
  readonly subpaths?: readonly string[];
  readonly damage: Damage | undefined;
}

/** Reads a Markdown note or a canvas for the index. Damage is reported in the result, never thrown. */
export function readNote(path: string, text: string, resolve: LinkResolver): Note {
  return noteOf(path, contentsOf(path, text), resolve);
}

export function contentsOf(path: string, text: string): Contents {
  return isCanvas(path) ? canvasContents(text) : markdownContents(text);
}

/** Does what `contentsOf` does, for a Markdown note whose text has already been scanned. */
export function contentsOfOutline({ yaml, links }: Outline): Contents {
  const { properties, damage } = readYaml(yaml);
  const all = MAY_HOLD_LINK.test(yaml) ? linksInValue(properties).concat(links) : links;
  return { properties, targets: targetsOf(all), subpaths: subpathsOf(all), damage };
}

export function noteOf(
  path: string,
  { properties, targets, subpaths, damage }: Contents,
  resolve: LinkResolver,
  traits?: FileTraits,
): Note {
  let resolved: Record<string, number> | undefined;
  let unresolved: Record<string, number> | undefined;
  for (const target of targets) {
    const file = resolve(target, path);
    const counts = file === null ? (unresolved ??= noCounts()) : (resolved ??= noCounts());
    const key = file ?? target.replace(/\.md$/i, '');
    counts[key] = (counts[key] ?? 0) + 1;
  }
  return {
    path,
    properties,
    resolved: resolved ?? NO_LINKS,
    unresolved: unresolved ?? NO_LINKS,
    subpaths,
    traits,
    damage,
  };
}

function markdownContents(text: string): Contents {
  const { properties, bodyStart, damage } = readProperties(text);
  const inBody = bodyLinks(text, bodyStart);
  const mayLinkInProperties = MAY_HOLD_LINK.test(text.slice(0, bodyStart));
  const all = mayLinkInProperties ? linksInValue(properties).concat(inBody) : inBody;
  return { properties, targets: targetsOf(all), subpaths: subpathsOf(all), damage };
}

function canvasContents(text: string): Contents {
  const { fields, damage } = readCanvas(text);
  return { properties: {}, targets: canvasTargets(fields), damage };
}

/** `root` goes before the path of each card. */
export function canvasTargets(fields: readonly CanvasField[], root = ''): string[] {
  return fields.flatMap(({ name, value }) =>
    name === 'text' ? targetsOf(bodyLinks(value)) : [root + normalizeLinkName(value)],
  );
}

function targetsOf(links: readonly Link[]): string[] {
  return links.map(({ target }) => target);
}

function subpathsOf(links: readonly Link[]): string[] | undefined {
  let subpaths: string[] | undefined;
  for (const { target, subpath } of links) if (subpath) (subpaths ??= []).push(`${target}#${subpath}`);
  return subpaths;
}

/** The object has no prototype, because a note may well link to `[[constructor]]`. */
function noCounts(): Record<string, number> {
  return Object.create(null) as Record<string, number>;
}
