import { isMarkdown } from '../../base/paths';
import type { HealthRule } from '../rule';

/** Reports notes that an agent saved with the line numbers which its file reader had added. */
export const lineNumbers: HealthRule = {
  checkNotes: ({ t }, notes) =>
    notes
      .filter(({ note }) => note.traits?.numberedLine && isMarkdown(note.path))
      .map(({ note: { path, traits } }) => ({
        severity: 'warning',
        path,
        message: t.health.lineNumbers(traits?.numberedLine ?? 1),
        fixes: [],
      })),
};
