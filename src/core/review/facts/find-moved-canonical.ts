import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { likelyNewPath } from '../../vault/layout/likely-new-path';

/**
 * Guesses where the canonical note has moved to. This lists the whole vault, so call it only if the note is missing.
 */
export async function movedCanonical({ files, control }: Context): Promise<string | undefined> {
  return likelyNewPath(canonicalPath(control), await files.list(''), (path) => !control.isExcluded(path));
}
