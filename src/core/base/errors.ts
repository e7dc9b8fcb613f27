import type { Phrase } from '../../locales/catalogue';
import { en } from '../../locales/en';
import { redact } from './secrets/redact';

/** Public: the command prints these as `error.code`. */
export type ErrorCode = 'invalid-input' | 'not-found' | 'refused' | 'conflict' | 'io';

/** A failure that the caller can act on. `message` is English; the plugin says `phrase` in the person's language. */
export class SignoffError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly phrase: Phrase,
  ) {
    super(redact(phrase(en)));
    this.name = 'SignoffError';
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Without the system call and the path on this machine, which Node adds to its message. */
export function systemCauseOf(error: unknown): string {
  return causeOf(error).replace(/, \w+(?: '.*)?$/s, '');
}

export function phraseOf(error: unknown): Phrase {
  return (t) => redact(error instanceof SignoffError ? error.phrase(t) : causeOf(error));
}
