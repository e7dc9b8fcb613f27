import type { Catalogue } from '../../../locales/catalogue';
import { UNDO_DAYS } from '../../writes/log/undo-state';
import type { TidyCounts } from './operations';

export function tidyLines(
  { rolled, archived, expired, folder }: TidyCounts,
  { tidy: words }: Catalogue,
  { isDone = false } = {},
): string[] {
  const lines = [
    rolled > 0 && words.proposals(rolled, UNDO_DAYS, isDone),
    archived > 0 && words.records(archived, isDone),
    expired > 0 && words.undo(expired, UNDO_DAYS, isDone),
    rolled + archived > 0 && words.where(folder),
  ].filter((line) => line !== false);
  return lines.length > 0 ? lines : [words.nothing];
}
