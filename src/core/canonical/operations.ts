import * as z from 'zod/mini';
import { commitText } from '../changes/commit';
import { today } from '../control/daily-notes';
import { canonicalPath } from '../control/write-rule';
import { SignoffError } from '../errors';
import { defineOperation } from '../operation';
import { filledText } from '../validation';
import { foldName } from './cells';
import { factsIn, readFactTables } from './fact-table';
import { sourceReader } from './sources';
import { readStamp, stampCell } from './stamp';
import { writeRows, type RowChange } from './write-rows';

/** "Still true": dates these facts today, keeps the hashes of their sources, and changes nothing else. */
export const verifyFacts = defineOperation({
  name: 'fact.verify',
  access: 'decide',
  input: z.object({ keys: z.array(filledText).check(z.minLength(1)) }),
  run: async (context, { keys }) => {
    const { files, control, t } = context;
    const { path } = await files.locate(canonicalPath(control));
    const before = await files.readForEdit(path);
    const facts = factsIn(readFactTables(before ?? ''));
    const sourcesIn = sourceReader(context);
    const changes: RowChange[] = [];
    for (const key of new Set(keys.map(foldName))) {
      const rows = facts.filter((fact) => foldName(fact.key) === key);
      if (rows.length === 0) throw new SignoffError('not-found', (t) => t.facts.noSuchFact(key, path));
      for (const { table, line, cell } of rows) {
        const sources = await sourcesIn(cell('source'), readStamp(cell('verified'), today(context)).hashes);
        changes.push({ table, line, cells: { verified: stampCell(context, cell('verified'), sources) } });
      }
    }
    const after = writeRows(before ?? '', changes);
    if (after === before) return { id: null, path };
    const described = { action: 'write', mode: 'verify', summary: t.facts.verified(keys) };
    return { id: (await commitText(context, { path, before, after }, described)).id, path };
  },
});
