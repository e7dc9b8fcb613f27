import { isMarkdown } from '../../base/paths';
import { inertCell } from '../../markdown/blocks/table-cells';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import type { FactSource, SourceReader } from './sources';

/** A wikilink to a path, or undefined if the path or heading has characters that would break the link. */
export function wikilinkTo(path: string, heading = '', label = ''): string | undefined {
  if (/[#^[\]|\\`<\p{C}]|%%/u.test(path + heading.replace(/^\^/, ''))) return undefined;
  return `[[${path.replace(/\.md$/, '')}${heading && `#${heading}`}${label && `|${label}`}]]`;
}

/**
 * The Source cell for what an agent named on `day`. A file in the vault becomes a link, which Obsidian updates on a
 * rename. Anything else stays text, and a cell that already points to those sources is left unchanged.
 */
export async function sourceCell(
  context: Context,
  sourcesIn: SourceReader,
  { named, day, present }: { named: string; day: string; present: string },
): Promise<string> {
  const sources = await sourcesIn(asPath(context, named, day));
  const targetsOf = (list: readonly FactSource[]) => list.map(({ path, heading }) => [path, heading]).join();
  if (targetsOf(sources) === targetsOf(await sourcesIn(present))) return present;
  if (sources.every(({ state, isLink }) => state === 'unchecked' && !isLink)) return inertCell(named);
  return sources
    .map(({ state, path, heading }) => {
      const file = state === 'missing' && !/\.\w{1,8}$/.test(path) ? `${path}.md` : path;
      return (state === 'found' && wikilinkTo(path, heading)) || inertCell(file);
    })
    .join(', ');
}

/** Resolves a source that an agent named by its route, such as `daily` or `work:Proxy.md`. */
function asPath(context: Context, named: string, day: string): string {
  try {
    const path = resolveTarget(context, named === 'daily' ? `daily:${day}` : named);
    return isMarkdown(path) && !named.includes('://') ? path : named;
  } catch {
    return named;
  }
}
