import { expect, it } from 'vitest';
import { findSecrets, mayHoldSecret } from '../../../src/core/base/secrets/find-secrets';
import { redact } from '../../../src/core/base/secrets/redact';
import { SECRETS, TOKEN } from '../../support/writes';

const COLOURS = [
  '\x1b[32m',
  '\x1b[38;2;255;128;0m',
  '\x1b[2K',
  '\x1b(B',
  '\\033[1m',
  '\\u001b[0m',
  '^[[m',
  ' [32m',
];
const ESCAPES = ['%3D', '%253d', '%20', '=3D', '\\u003d', '\\x3d', '\\075', '\\n', '\\f', '&#61;'];

it.each([...COLOURS, ...ESCAPES])('finds every kind of token after %j', (escape) => {
  const kinds = Object.values(SECRETS).map((secret) =>
    findSecrets(`token${escape}${secret} `).map(({ kind }) => kind),
  );
  expect(kinds).toEqual(Object.keys(SECRETS).map((kind) => [kind]));
});

it('finds a token that grep has coloured in part', () => {
  const line = `a \x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K${TOKEN.slice(4)} b`;
  expect(mayHoldSecret(line)).toBe(true);
  expect(redact(line)).toBe('a \x1b[01;31m\x1b[K[redacted github-token] b');
});

it.each(['disk', 'a3D', '32m', '[ta'])('still takes no end of a word for a token, after %j', (start) => {
  expect(findSecrets(start + TOKEN)).toEqual([]);
});
