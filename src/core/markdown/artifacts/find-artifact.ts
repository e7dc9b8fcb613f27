import { extensionOf } from '../../base/paths';
import { compareLines } from './compared-lines';
import { findLineNumbers } from './line-numbers';
import { findOmission } from './omissions';

/** Something that a file reader or a model puts in place of a note's real text. */
export interface Artifact {
  readonly kind: 'line-numbers' | 'omission';
  /** Where it first shows in the new text, counted from 1. */
  readonly line: number;
}

/** Finds an artifact that a change brings into a file. What the file already had is not reported again. */
export function findArtifact(path: string, before: string | null, after: string): Artifact | undefined {
  const compared = compareLines(before ?? '', after);
  // The rows of a data file often start with their own number.
  const numbered = ['csv', 'tsv'].includes(extensionOf(path)) ? undefined : findLineNumbers(compared);
  if (numbered) return { kind: 'line-numbers', line: numbered.number };
  const omission = findOmission(compared);
  return omission && { kind: 'omission', line: omission.number };
}
