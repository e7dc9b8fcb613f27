import { expect, it } from 'vitest';
import { joinSentences } from '../../../src/core/base/text/sentences';

it.each([
  [['It said ok.', 'Check it.'], 'It said ok. Check it.'],
  [['报告成功。', '请检查。'], '报告成功。请检查。'],
  [[], ''],
])('joins %j', (sentences, text) => {
  expect(joinSentences(...sentences)).toBe(text);
});
