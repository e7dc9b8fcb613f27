import { canonicalPath } from '../../vault/config/write-rule';
import type { Context } from '../../vault/context';
import { likelyPlace } from '../../vault/layout/likely-place';

/** Where the canonical note seems to be, when it is not at its path. Lists the whole vault. */
export async function movedCanonical({ files, control }: Context): Promise<string | undefined> {
  return likelyPlace(canonicalPath(control), await files.list(''), (path) => !control.isExcluded(path));
}
