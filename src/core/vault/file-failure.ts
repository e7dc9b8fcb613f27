import { SignoffError } from '../base/errors';

/** `cause` is in the system's words, which start with its code where the host is a desktop. */
export function fileFailure(path: string, cause: string): SignoffError {
  const code = /\b(?:ENOSPC|EDQUOT|EROFS)\b/.exec(cause)?.[0];
  return new SignoffError('io', ({ files }) =>
    code === undefined
      ? files.failed(path, cause)
      : (code === 'EROFS' ? files.readOnlyDisk : files.diskFull)(path, code),
  );
}
