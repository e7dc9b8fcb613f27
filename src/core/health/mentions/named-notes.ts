import { joinPath, normalizeVaultPath } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import type { LinkResolver } from '../../markdown/links/link-resolver';
import type { ControlPlane } from '../../vault/config/control-plane';
import { routeNamed, type Route } from '../../vault/config/route';
import { ROUTE_MAP_NAME } from '../../vault/config/route-map';
import type { Mention } from './read-mentions';

const LONGEST_PATH = 160;

/**
 * Maps each file that the route map or AGENTS.md names to the file that names it. Naming a folder does not name the
 * notes in it.
 */
export function findNamedNotes(
  control: ControlPlane,
  routes: readonly Route[],
  mentions: readonly Mention[],
  resolve: LinkResolver,
): Map<string, string> {
  const named = new Map<string, string>();
  const add = (path: string | null, namedIn: string) => void (path && named.set(path, namedIn));

  const { instructions } = control;
  if (instructions) {
    for (const { text, form } of mentions) {
      // `daily` is the route, not a note called Daily.
      if (form !== 'link' && form !== 'read-first' && routeNamed(routes, text)) continue;
      add(resolve(pathIn(text, routes), instructions.path), instructions.path);
    }
    for (const path of notesSpelledOut(instructions.body, resolve)) add(path, instructions.path);
  }
  for (const { path } of routes) {
    if (/\.(?:md|canvas)$/i.test(path)) add(path, control.mapPath ?? ROUTE_MAP_NAME);
  }
  return named;
}

function pathIn(mention: string, routes: readonly Route[]): string {
  const text = mention.replace(/^!?\[\[|[#|].*$|\]\]$/gs, '');
  const [, name = '', rest = ''] = /^([^:/]+):(.+)$/.exec(text) ?? [];
  const route = routeNamed(routes, name);
  return normalizeVaultPath(route ? joinPath(route.path, rest) : text);
}

/**
 * Finds the notes whose paths stand in plain text. Nothing marks where such a path starts, so the longest that resolves
 * is taken.
 */
function notesSpelledOut(body: string, resolve: LinkResolver): string[] {
  const text = toComposed(body).replaceAll('\\', '/');
  return [...text.matchAll(/\.md\b/gi)].flatMap(({ index }) => {
    const lineStart = text.lastIndexOf('\n', index) + 1;
    for (let start = Math.max(lineStart, index - LONGEST_PATH); start < index; start++) {
      if (/[\w/-]/.test(text[start - 1] ?? '')) continue;
      const path = resolve(text.slice(start, index + '.md'.length), '');
      if (path) return path;
    }
    return [];
  });
}
