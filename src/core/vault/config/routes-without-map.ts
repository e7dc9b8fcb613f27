import { parseEntryLines } from '../../base/text/entry-line';
import { compareText, parentOf } from '../../base/vault/paths';
import type { VaultFiles } from '../ports';
import type { Route } from './route';

const DROPS_NOTE = /(?:^|\/)drops\/Drops \w{8}\.md$/;

/**
 * The product's own routes, as far as the list that set-up left gives them away. That list is Markdown, so it reaches
 * a phone to which the map does not sync.
 */
export async function routesWithoutMap(files: VaultFiles): Promise<Route[]> {
  const [list] = (await files.list('')).files.filter((path) => DROPS_NOTE.test(path)).sort(compareText);
  if (!list) return [];
  const lines = parseEntryLines((await files.read(list).catch(() => null)) ?? '');
  // Set-up notes the jobs folder, and then the handoffs folder if that is another.
  const [jobs, handoffs = jobs] = lines.flatMap(
    ({ action, first }) => (action === 'folder' && first('path')) || [],
  );
  return Object.entries({ signoff: parentOf(parentOf(list)), jobs, handoffs }).flatMap(([name, path]) =>
    path ? { name, path, write: 'propose' as const } : [],
  );
}
