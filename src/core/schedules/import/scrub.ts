import { redact } from '../../secrets/redact';

const MARK = '[chat]';
const PLATFORMS =
  'telegram|discord|slack|whatsapp|signal|matrix|mattermost|feishu|lark|wecom|weixin|dingtalk|qqbot|zalo|sms|bluebubbles';
const TARGET = new RegExp(`\\b(${PLATFORMS}):[-+#@!]?\\w(?:[\\w@.:-]*\\w)?`, 'gi');
const LABELLED = /\b((?:chat|channel|thread)(?:[ _-]?id)?["']?[ =:]+["']?)-?\d{7,}/gi;
const TELEGRAM_GROUP = /-100\d{9,}/g;
/** Anything shorter, such as a thread's number, would be found in innocent text. */
const SHORTEST_ID = 5;

/** Takes secrets, chat ids and the user's home folder out of text that is about to be synced. */
export function scrubber(home: string, chatIds: readonly string[] = []): (text: string) => string {
  const escaped = (text: string) => text.replace(/[^\w\s\u0080-\uffff]/g, '\\$&');
  const ids = chatIds.filter((id) => id.length >= SHORTEST_ID).sort((a, b) => b.length - a.length);
  const known = new RegExp(`(^|\\W)(?:${ids.map(escaped).join('|') || '(?!)'})(?!\\w)`, 'g');
  const inHome = new RegExp(
    `(^|[^\\w.-])${home.length > 1 ? home.split('/').map(escaped).join('[\\\\/]+') : '(?!)'}(?![\\w-]|\\.\\w)`,
    'gi',
  );
  return (text) =>
    redact(text)
      .replace(TARGET, `$1:${MARK}`)
      .replace(known, `$1${MARK}`)
      .replace(LABELLED, `$1${MARK}`)
      .replace(TELEGRAM_GROUP, MARK)
      .replace(inHome, '$1~');
}
