import { SignoffError, systemCauseOf } from '../../src/core/base/errors';
import { fileFailure, tooLargeToRead } from '../../src/core/vault/ports';
import { TooLargeError } from './read-whole';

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

/**
 * Windows does not replace, rename or delete a file that another program has open, and reports that as it does a missing
 * right. A share says EBUSY on any system.
 */
export function isInUse(error: unknown): boolean {
  const code = codeOf(error);
  return code === 'EBUSY' || (process.platform === 'win32' && (code === 'EPERM' || code === 'EACCES'));
}

/** Wraps a system error, naming the vault path instead of the absolute one. */
export function fileError(path: string, error: unknown): SignoffError {
  if (error instanceof SignoffError) return error;
  if (error instanceof TooLargeError) return tooLargeToRead(path);
  if (isInUse(error)) return new SignoffError('io', (t) => t.files.inUse(path, codeOf(error) ?? ''));
  return fileFailure(path, systemCauseOf(error));
}

/** For clean-up, whose own failure must not replace the result or the error of the work before it. */
export function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // What is left behind does no harm.
  }
}

export function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
