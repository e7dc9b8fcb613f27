import type { Catalogue } from '../../../locales/catalogue';
import { phraseOf } from '../../base/errors';
import { withoutBom } from '../../base/text/decode';
import { check } from '../../base/validation';
import { submittedFields } from '../../records/submissions/submit';
import { handoffProblems, handoffReader, handoffSchema } from './handoff';

export interface Validation {
  readonly valid: boolean;
  /** What submitting it would make of it; null when it could make no record. */
  readonly status: 'submitted' | 'untriaged' | null;
  readonly problems: readonly string[];
}

/**
 * JSON is held to the published schema as it is written, so that any standard validator gives the same answer,
 * but for a key with two values, which no schema can forbid.
 * Other spellings, which no such validator reads, are judged as submitting would read them.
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
