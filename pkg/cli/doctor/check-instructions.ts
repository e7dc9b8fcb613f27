import { lossesIn, missingIn } from '../install/sight';
import { OK, problem, together, UNUSED, type Checkup, type Result } from './checkup';

const FIXES: Readonly<Record<string, string>> = {
  drops: 'Reword that line.',
  cuts: 'Shorten the file, and link to the rest.',
  shadowed: 'Remove that file, or have it point to the instructions.',
};

export function checkInstructions({ bench, client, rules, reinstall }: Checkup): Result {
  if (!client.missingFor) return UNUSED;
  const missing = missingIn(bench.machine, bench.vault, client, rules);
  if (missing?.kind === 'by-hand') return problem('unseen', missing.cause, missing.fix);
  if (missing) {
    const cause =
      missing.kind === 'import' ? `${missing.note} does not import it` : 'its settings do not name it';
    return problem('unseen', `It does not read ${rules.path}, since ${cause}.`, reinstall);
  }
  const losses = lossesIn(client, rules).map(({ kind, message }): Result => {
    // Where Hermes cuts depends on the model, and with most it is far later.
    const level = kind === 'cuts' && client.name !== 'codex' ? 'note' : 'problem';
    return {
      state: kind === 'cuts' ? 'cut' : 'unseen',
      findings: [{ level, message, fix: FIXES[kind] ?? '' }],
    };
  });
  return together([OK, ...losses]);
}
