import { describe, expect, it } from 'vitest';
import { scrubText } from '../../../../../src/core/monitoring/schedules/scrub';
import { scheduled } from '../../../../support/schedules';

const HEX = '5ad11d72'.repeat(4);

describe('scrubbing', () => {
  it.each([
    ['TELEGRAM_CHAT_ID=%', '583920176'],
    ['TELEGRAM_HOME_CHANNEL=%', '583920176'],
    ['chat_id：%。', '583920172'],
    ['发到群ID：%里', '583920171'],
    ['chat_id: %', `oc_${HEX}`],
    ['Send it to %.', `oc_${HEX}`],
    ['channel_id=%', 'C07ABCD1234'],
    ['to channel %', 'C07ABCD1234'],
    ['chat_id `%`', '583920173'],
    ['My **chat ID** is %.', '-583920173'],
    ['chatIds: [%]', '583920173, 583920174'],
    ['"chat":{"id":%,"type":"private"}', '583920174'],
    ['"from": {\n  "id": %', '583920174'],
    ['{\\"chat_id\\":\\"%\\"}', '583920174'],
    ['No route to %: gone', '8613800138000@s.whatsapp.net'],
  ])('takes the chat id out of %j', (frame, id) => {
    const scrubbed = frame.replace('%', '[chat]');
    expect([scrubText(frame.replace('%', id)), scrubText(scrubbed)]).toEqual([scrubbed, scrubbed]);
  });

  it.each([
    ['https://api.test/weather?q=Hanoi&appid=%&units=metric', HEX],
    ['https://api.test/send?access_token=%', HEX],
    ['密码：%，然后登录', 'Xk29fjq8Lp0z'],
    ['密码是%', 'Xk29fjq8Lp0z'],
    ['Mật khẩu: %', 'Xk29&fjq8!'],
    ['{"password": "%"}', 'Xk29fjq8Lp0z'],
    ['AMAP_KEY=% ./run', HEX],
    ['Authorization: Bearer %', HEX],
  ])('takes the secret out of %j', (frame, secret) => {
    const scrubbed = frame.replace('%', '[redacted secret]');
    expect([scrubText(frame.replace('%', () => secret)), scrubText(scrubbed)]).toEqual([scrubbed, scrubbed]);
  });

  it.each([
    'token: expired',
    'API_KEY=$WEATHER_KEY2',
    'max_tokens=100000',
    'chat_id is missing',
    'thread_id: 17',
    'Read the chat 2026-12-25 and 1234567 rows',
    '密码：见保险箱',
  ])('leaves %j', (text) => expect(scrubText(text)).toBe(text));

  it.each(['ok', 'failed'])(
    'keeps ids and secrets of a reported %s run out of the history and the log',
    async (status) => {
      const { vault, run } = scheduled();
      const summary = 'telegram:-1001234567890 chat_id=583920174 密码：Xk29fjq8Lp0z';
      expect((await run('a', '12-25 22:15', { status, summary })).output).toBe(
        'telegram:[chat] chat_id=[chat] 密码：[redacted secret]',
      );
      expect(JSON.stringify(vault.snapshot())).not.toMatch(/1234567890|583920174|Xk29/);
    },
  );
});
