import { canonicalPath } from '../../vault/control/write-rule';
import { likelyPlace } from '../../vault/health/likely-place';
import type { Context } from '../../vault/operation';

/** Where the canonical note seems to be, when it is not at its path. Lists the whole vault. */
export async function movedCanonical({ files, control }: Context): Promise<string | undefined> {
  return likelyPlace(canonicalPath(control), await files.list(''), (path) => !control.isExcluded(path));
}
