import { perform } from '../../src/core/app/perform';
import { isSnapshotDue } from '../../src/core/writes/journal/journal';

/** Performs an operation, and takes a snapshot after a write if many have gone by without one. */
export const performAndKeepUp: typeof perform = async (session, operation, input) => {
  const output = await perform(session, operation, input);
  try {
    if (operation.access === 'write' && (await isSnapshotDue(session)))
      await perform(session, (await import('./bundles/history')).snapshot, {});
  } catch {
    // The write succeeded, and must not look as if it had failed. `signoff snapshot` reports the error.
  }
  return output;
};
