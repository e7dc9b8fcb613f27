import { phraseOf } from '../../base/errors';
import { joinSentences } from '../../base/text/sentences';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { factsIn, readFactTables } from '../facts/fact-table';
import { movedCanonical } from '../facts/moved-note';
import { sourceReader } from '../facts/sources';
import { readVerification } from '../facts/verification';
import type { CheckedFact } from './fact-reasons';
import type { Reason } from './reason';

interface CheckedNote {
  readonly facts: readonly CheckedFact[];
  readonly isGone?: boolean;
  readonly unreadable?: Reason;
}

/** The canonical note's rows, each with its date and its sources as they are now. */
export async function checkFacts(context: Context, day: string): Promise<CheckedNote> {
  const path = canonicalPath(context.control);
  const sourcesIn = sourceReader(context);
  try {
    const note = await context.files.read(path);
    const facts = factsIn(readFactTables(note ?? '')).map(async (fact) => {
      const stamp = readVerification(fact.cell('verified'), day);
      return { ...fact, stamp, sources: await sourcesIn(fact.cell('source'), stamp.hashes) };
    });
    return { facts: await Promise.all(facts), isGone: note === null };
  } catch (error) {
    const message = phraseOf(error)(context.t);
    return { facts: [], unreadable: { kind: 'canonical-unreadable', status: 'WARN_HIGH', message, path } };
  }
}

export async function missingNote(context: Context): Promise<Reason> {
  const { reasons, seemsMoved } = context.t.facts;
  const [path, moved] = [canonicalPath(context.control), await movedCanonical(context)];
  const message = joinSentences(reasons.noteGone(path), moved ? seemsMoved(moved) : reasons.restore);
  return { kind: 'canonical-missing', status: 'WARN_HIGH', message, path: moved ?? path };
}
