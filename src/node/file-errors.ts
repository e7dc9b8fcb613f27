import { causeOf, SignoffError } from '../core/errors';

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
}

/** Nothing is there, a folder is, or no file could have that name. */
export function isAbsence(error: unknown): boolean {
  return isMissing(error) || ['EISDIR', 'ENAMETOOLONG'].includes(codeOf(error) ?? '');
}

/** The system's words for a failure, with the vault path in place of the one on this machine. */
export function fileError(path: string, error: unknown): SignoffError {
  if (error instanceof SignoffError) return error;
  const cause = causeOf(error).replace(/, \w+(?: '.*)?$/s, '');
  return new SignoffError('io', (t) => t.files.failed(path, cause));
}
