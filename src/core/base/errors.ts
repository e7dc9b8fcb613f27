import type { Phrase } from '../../locales/catalogue';
import { en } from '../../locales/en';
import { redact } from './secrets/redact';

/** The command prints these as `error.code`, so they must not change. */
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

/** Gives an error's message without the system call and the absolute path that Node adds to it. */
export function systemCauseOf(error: unknown): string {
  return causeOf(error).replace(/, \w+(?: '.*)?$/s, '');
}

export function phraseOf(error: unknown): Phrase {
  return (t) => redact(error instanceof SignoffError ? error.phrase(t) : causeOf(error));
}
