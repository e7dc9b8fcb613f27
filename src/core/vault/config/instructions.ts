import type { Phrase } from '../../../locales/catalogue';
import { phraseOf } from '../../base/errors';
import { withStandardKeys } from '../../base/json';
import { normalizeVaultPath } from '../../base/paths';
import { withoutBareReturns } from '../../base/text/lines';
import type { Damage } from '../../markdown/note-index';
import { readProperties } from '../../markdown/properties/read-properties';
import type { VaultFiles } from '../ports';

export const INSTRUCTIONS_NAME = 'AGENTS.md';

/** The first of these that exists serves as the vault's instructions. */
const CANDIDATES = [INSTRUCTIONS_NAME, 'CLAUDE.md'];

/** The vault's AGENTS.md, or its CLAUDE.md where that is all it has. */
export interface Instructions {
  readonly path: string;
  /** The text after the properties. */
  readonly body: string;
  readonly routeMap?: string;
  readonly readFirst?: readonly string[];
  /** Who may ask for a job. When this is absent, anyone may. */
  readonly allowedActors?: readonly string[];
  readonly damage?: Damage;
  /** Why the file could not be read at all. */
  readonly failure?: Phrase;
}

export async function loadInstructions(files: VaultFiles): Promise<Instructions | null> {
  const names = await files.listRoot();
  for (const candidate of CANDIDATES) {
    const path = findName(names, candidate);
    if (!path) continue;
    try {
      const text = await files.read(path);
      if (text !== null) return parseInstructions(path, text);
    } catch (error) {
      return { path, body: '', failure: phraseOf(error) };
    }
  }
  return null;
}

/** Finds a name exactly, or else in another letter case. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  return names.includes(wanted) ? wanted : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
}

function parseInstructions(path: string, saved: string): Instructions {
  const text = withoutBareReturns(saved);
  const { properties: written, bodyStart, damage } = readProperties(text);
  const properties = withStandardKeys(written, ['route_map', 'read_first', 'allowed_actors']);
  return {
    path,
    body: text.slice(bodyStart),
    routeMap: textsOfProperty(properties.route_map)?.map(pathOfLinkOrText)[0],
    readFirst: textsOfProperty(properties.read_first)?.map(pathOfLinkOrText),
    allowedActors: textsOfProperty(properties.allowed_actors)?.flatMap((actors) =>
      actors.split(/[,，]/).map((actor) => actor.replace('：', ':').trim()),
    ),
    damage,
  };
}

/**
 * Reads a property as a list of texts. YAML reads an unquoted `[[link]]` as nested lists, and `telegram: 42` as a map.
 */
export function textsOfProperty(value: unknown): string[] | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  return [value].flat(4).flatMap((item: unknown) => {
    if (typeof item === 'string' || typeof item === 'number') return [String(item)];
    return Object.entries(item ?? {}).map((pair) => pair.join(':'));
  });
}

export function pathOfLinkOrText(value: string): string {
  return normalizeVaultPath(/^\[\[([^\]|#]+)/.exec(value.trim())?.[1] ?? value);
}
