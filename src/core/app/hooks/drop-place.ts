import { extensionOf } from '../../base/vault/paths';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';

/** Whether a new file here would be taken in as a job or a handoff. */
export async function isDropPlace({ control }: Context, path: string): Promise<boolean> {
  if (!isInSystemFolder(control.folders, path) || !['md', 'json'].includes(extensionOf(path))) return false;
  // Imported late: most calls need nothing of the record engine.
  const { SENT_TYPES, typesAt } = await import('../../records/record-files');
  return typesAt(control, path, SENT_TYPES).length > 0;
}
