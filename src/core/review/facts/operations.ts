import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { comparableName } from '../../base/text/normalize';
import { filledText } from '../../base/validation';
import { today } from '../../vault/config/daily-notes';
import { canonicalPath } from '../../vault/config/rights';
import { defineOperation } from '../../vault/operation';
import { commitText, type WriteDetails } from '../../writes/commit';
import { factsIn, readFactTables } from './fact-table';
import { freshCell } from './freshness-mark';
import { shareDomain } from './match-rows';
import { sourceReader } from './sources';
import { hashesOf, lostCheckOf, readVerification, verifiedCell } from './verification';
import { writeRows, type RowChange } from './write-rows';

/** The "Still true" action: dates these facts today, stores their sources' hashes, and changes nothing else. */
export const verifyFacts = defineOperation({
  name: 'fact.verify',
  access: 'decide',
  input: z.object({
    keys: z.array(filledText).check(z.minLength(1)),
    /** Picks the row when several domains use the same key. */
    domain: z.optional(filledText),
  }),
  run: async (context, { keys, domain }) => {
    const { files, control } = context;
    const { path } = await files.locate(canonicalPath(control));
    const before = await files.readForEdit(path);
    const facts = factsIn(readFactTables(before ?? '')).filter(
      ({ domains }) => domain === undefined || shareDomain(domains, [domain]),
    );
    const sourcesIn = sourceReader(context);
    const changes: RowChange[] = [];
    const missing = new Set<string>();
    for (const key of new Set(keys.map(comparableName))) {
      const rows = facts.filter((fact) => comparableName(fact.key) === key);
      if (rows.length === 0) throw new SignoffError('not-found', (t) => t.facts.noSuchFact(key, path));
      for (const { table, line, cell } of rows) {
        const { hashes } = readVerification(cell('verified'), today(context));
        const sources = await sourcesIn(cell('source'), hashes);
        for (const source of sources)
          if (source.state === 'missing' || lostCheckOf(source, { day: today(context), hashes }))
            missing.add(source.path);
        const verified = verifiedCell(context, cell('verified'), hashesOf(sources, hashes));
        changes.push({ table, line, cells: { verified, freshness: freshCell(table, cell('freshness')) } });
      }
    }
    const after = writeRows(before ?? '', changes);
    const details: WriteDetails = { action: 'write', mode: 'verify', summary: (t) => t.facts.verified(keys) };
    const written =
      after === before ? undefined : await commitText(context, { path, before, after }, details);
    return { id: written?.id ?? null, path, missing: [...missing] };
  },
});
