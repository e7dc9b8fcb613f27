import { expect, it } from 'vitest';
import {
  comparableName,
  comparableValue,
  toCaseless,
  toComposed,
  toDecomposed,
  toPlainCaseless,
  toPlainForms,
  withoutAccents,
} from '../../../src/core/base/text/normalize';

const TYPED = 'Ｃafe\u0301 Đà';

it.each([
  [toComposed, 'Ｃafé Đà'],
  [toDecomposed, 'Ｃafe\u0301 Đa\u0300'],
  [toPlainForms, 'Café Đà'],
  [toCaseless, 'ｃafé đà'],
  [toPlainCaseless, 'café đà'],
  [withoutAccents, 'Cafe Da'],
])('normalises with %o', (normalize, expected) => {
  expect(normalize(TYPED)).toBe(expected);
});

it('takes no marks from Japanese or Korean along with the accents', () => {
  expect(withoutAccents('ガ한')).toBe('ガ한');
});

it('compares a value with its letter case, and a name without', () => {
  const written = ' `Ｔime`\u200b  zone ';
  expect([comparableValue(written), comparableName(written)]).toEqual(['Ｔime zone', 'time zone']);
});
