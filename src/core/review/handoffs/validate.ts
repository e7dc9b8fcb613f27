import type { Catalogue } from '../../../locales/catalogue';
import { phraseOf } from '../../base/errors';
import { withoutBom } from '../../base/text/decode';
import { check } from '../../base/validation';
import { submittedFields } from '../../records/submissions/submit';
import { handoffProblems, handoffReader, handoffSchema } from './handoff';

export interface Validation {
  readonly valid: boolean;
  /** The status that submitting the file would give, or null if it would be refused. */
  readonly status: 'submitted' | 'untriaged' | null;
  readonly problems: readonly string[];
}

/**
 * Checks JSON exactly as written against the published schema, so that any standard validator agrees. The exception is
 * a key with two values, which no schema can forbid. Other formats are checked as submitting would read them.
 */
export function validateHandoff(file: { fileName: string; fileText: string }, t: Catalogue): Validation {
  let asRead;
  try {
    asRead = handoffProblems({ handoff: submittedFields(file, handoffReader) });
  } catch (error) {
    return { valid: false, status: null, problems: [phraseOf(error)(t)] };
  }
  const json = parsed(file.fileText);
  const asWritten = json === undefined ? undefined : check(handoffSchema, json).problems;
  const problems = (asWritten ?? asRead).map(({ cause }) => cause(t));
  return { valid: problems.length === 0, status: asRead.length > 0 ? 'untriaged' : 'submitted', problems };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(withoutBom(text));
  } catch {
    return undefined;
  }
}
