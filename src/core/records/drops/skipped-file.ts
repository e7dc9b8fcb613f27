import type { Catalogue } from '../../../locales/catalogue';
import { nameOf } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';

/** Reasons for which a file may be work that nobody has seen, so that the person is told until they take or leave it. */
const UNSETTLED = ['unrecognized', 'other-format', 'old'] as const;

/** A file in a record route that is not imported. */
export interface SkippedFile {
  readonly path: string;
  readonly reason:
    (typeof UNSETTLED)[number] | 'earlier' | 'own-note' | 'repeat' | 'record-gone' | 'misplaced';
  /** What went wrong in reading it, if anything did. */
  readonly cause?: string;
}

export function isUnsettled({ reason }: SkippedFile): boolean {
  return UNSETTLED.some((each) => each === reason);
}

export function whySkipped(t: Catalogue, { reason, cause }: SkippedFile): string {
  return cause ?? t.dashboard.jobs.leftBecause[reason];
}

const DOCUMENTATION_NAME =
  /^(?:_|(?:readme|index|schema|agents|claude|说明|說明)\.|template(?![a-z])|模板|範本|mẫu[ _-])|(?:template|example|\.schema|模板|範本|示例|mẫu)\.\w+$/i;
const DATED = /^\d{4}-?\d\d-?\d\d/;

/**
 * Whether a file is documentation, whose examples would otherwise be read as real submissions. A dated name is a day's
 * work, even if that was on a template.
 */
export function isDocumentation(path: string): boolean {
  const name = toComposed(nameOf(path));
  return (DOCUMENTATION_NAME.test(name) && !DATED.test(name)) || /(?:^|\/)_?templates?\/[^/]+$/i.test(path);
}
