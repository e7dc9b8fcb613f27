import { expect, it } from 'vitest';
import { en } from '../../src/locales/en';
import { entryWords } from '../../src/ui/dashboard/log/entry-words';

it.each([
  ['cancelled', 'rejected'],
  ['queued', 'sent back'],
  ['waiting_approval', 'sent back'],
])('the Log says of a rejection that leaves a job %s that it was %s', (status, did) => {
  const entry = { agent: 'person', action: 'job.reject', status, summary: 'Deploy', paths: [] };
  expect(entryWords(en, entry, undefined).did).toBe(did);
});
