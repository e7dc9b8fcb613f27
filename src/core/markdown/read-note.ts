import { isCanvas, readCanvas, type CanvasField } from './canvas';
import { bodyLinks } from './links/inline-links';
import type { LinkResolver } from './links/link-resolver';
import { normalizeLinkName, type Link } from './links/link-syntax';
import { linksInValue } from './links/property-links';
import type { Damage, Note, Properties } from './note-index';
import type { Outline } from './outline';
import { readProperties, readYaml } from './properties/read-properties';

/** A backslash counts too, because a YAML escape can spell a bracket. */
const MAY_HOLD_LINK = /\[\[|\]\(|\\/;

const NO_LINKS = Object.freeze(noCounts());

/** What a note's own text says, whatever other files there are. */
export interface Contents {
  readonly properties: Properties;
  readonly targets: readonly string[];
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
export function contentsOfOutline({ yaml, targets }: Outline): Contents {
  const { properties, damage } = readYaml(yaml);
  const all = MAY_HOLD_LINK.test(yaml) ? targetsOf(linksInValue(properties)).concat(targets) : targets;
  return { properties, targets: all, damage };
}

export function noteOf(path: string, { properties, targets, damage }: Contents, resolve: LinkResolver): Note {
  let resolved: Record<string, number> | undefined;
  let unresolved: Record<string, number> | undefined;
  for (const target of targets) {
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
    targets: targetsOf(mayLinkInProperties ? linksInValue(properties).concat(inBody) : inBody),
    damage,
  };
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

/** The object has no prototype, because a note may well link to `[[constructor]]`. */
function noCounts(): Record<string, number> {
  return Object.create(null) as Record<string, number>;
}
