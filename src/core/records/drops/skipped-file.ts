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

const DOCUMENTATION_NAME = /^_|^(?:readme|index|schema|agents|claude|说明|說明)\.|\.schema\.\w+$/i;
const FORM = /template|example|模板|範本|示例|mẫu/gi;
/** What a form's name may say besides. Any other word makes it work that was about a template. */
const OF_A_FORM =
  /hand[ _-]?(?:off|over)|job|task|session|contract|交接|任务|任務|bàn giao|công việc|v?\d+|[\s._-]/gi;

/** Whether a file is documentation, whose examples would otherwise be read as real submissions. */
export function isDocumentation(path: string): boolean {
  const name = toComposed(nameOf(path));
  const stem = name.replace(/\.\w+$/, '');
  const isForm =
    stem.search(FORM) >= 0 && !/\d{4}/.test(stem) && stem.replace(FORM, '').replace(OF_A_FORM, '') === '';
  return isForm || DOCUMENTATION_NAME.test(name) || /(?:^|\/)_?templates?\/[^/]+$/i.test(path);
}
