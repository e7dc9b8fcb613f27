import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toSimplified } from '../../../../src/core/vault/search/chinese';
import { searchKey } from '../../../../src/core/vault/search/search-key';

const PIECES = [...'aZ \n\tÉệĐßœＡ１，中猫貓裡著麼么أؤשׁ\u064e\u0640\u05b8がカｶ한😀Я’ﬁ㍿ﷺ'];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(''));

it.each(['plain', 'accented'])('gives one %s key for composed and decomposed text', (spelling) => {
  fc.assert(
    fc.property(texts, (text) => searchKey(text.normalize('NFD'), spelling) === searchKey(text, spelling)),
  );
});

it('gives a text a key that holds the keys of its parts', () => {
  fc.assert(fc.property(texts, texts, (a, b) => searchKey(a + b) === searchKey(a) + searchKey(b)));
});

it('adds no line end and loses none, whatever the character', () => {
  const every = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  expect(every.filter((character) => searchKey(`é${character}`).includes('\n'))).toEqual(['\n']);
});

it('folds each Chinese character to one that stays as it is', () => {
  const every = Array.from({ length: 0x9fff - 0x3400 }, (_, at) => String.fromCharCode(0x3400 + at));
  const folded = every.map(toSimplified);
  expect(folded.filter((character) => toSimplified(character) !== character)).toEqual([]);
  expect(searchKey(every.join(''))).toBe(Buffer.from(folded.join('')).toString('latin1'));
});
