import { lazy } from '../base/lazy';
import { parentOf } from '../base/vault/paths';
import type { VaultTree } from '../markdown/note-index';

const TEMPLATE_SYNTAX = /\{\{|<%|\$\{/;
const DOT_FOLDER = /(?:^|\/)(?:\.[\w-][^/]*|node_modules)\//;

export type DeadLinkTest = (target: string, source: string) => boolean;

/** Tells an unresolved link that leads nowhere from one that leads where the index cannot see. */
export function deadLinkTest(index: VaultTree, isDateName: (link: string) => boolean): DeadLinkTest {
  const folders = lazy(() => new Set(index.folders));
  return (target, source) => {
    if (isDateName(target) || TEMPLATE_SYNTAX.test(target)) return false;
    // `[[Projects]]` asks for a note even beside a folder of that name; `[x](Projects/)` means the folder.
    if (!target.includes('/')) return true;
    const places = [follow('', target), follow(parentOf(source), target)];
    if (DOT_FOLDER.test(target) || places[1] === undefined) return false;
    return !places.some((path) => path === '' || (path !== undefined && folders().has(path)));
  };
}

/** Undefined when the path climbs out of the vault. */
function follow(folder: string, path: string): string | undefined {
  const segments = folder === '' ? [] : folder.split('/');
  for (const segment of path.split('/')) {
    if (segment !== '..' && segment !== '.' && segment !== '') segments.push(segment);
    else if (segment === '..' && segments.pop() === undefined) return undefined;
  }
  return segments.join('/');
}
