import fc from 'fast-check';
import { expect, it } from 'vitest';
import { searchKey } from '../../../../src/core/vault/search/search-key';

const PIECES = [...'aZ \n\tÉệĐßœＡ１，中猫がカｶ한😀Я’ﬁ㍿ﷺ'];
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
