import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { likelyNewPath } from '../../vault/layout/likely-new-path';

/** Where the canonical note seems to be, when it is not at its path. Lists the whole vault. */
export async function movedCanonical({ files, control }: Context): Promise<string | undefined> {
  return likelyNewPath(canonicalPath(control), await files.list(''), (path) => !control.isExcluded(path));
}
