import { redact, redactLabelled } from '../../base/secrets/redact';

const MARK = '[chat]';
const PLATFORMS =
  'telegram|discord|slack|whatsapp|signal|matrix|mattermost|feishu|lark|wecom|weixin|dingtalk|qqbot|zalo|sms|bluebubbles';
const TARGET = new RegExp(`\\b(${PLATFORMS}):[-+#@!]?\\w(?:[\\w@.:-]*\\w)?`, 'gi');
const GAP = `[ "'\`*=:：[(\\\\]{0,8}`;
/** After such a label, anything with a digit is an id. */
const ID_LABEL = `(?:chat|channel|thread|group|room|conversation|open|receive)[ _-]?ids?|(?:群组?|频道|聊天|群聊|会话) ?id|群号|id nhóm|(?:chat|from)${GAP}\\{\\s*${GAP}id`;
const ID = '-?(?=[\\w-]{0,40}\\d)\\w[\\w+/=-]{4,}';
const LABELLED = new RegExp(
  `((?:${ID_LABEL})${GAP}(?:(?:is|là|是|为)${GAP})?)${ID}(?:["']?, ?["']?${ID})*`,
  'gi',
);
/** After a plain word, only a long number or one of Slack's ids is. */
const AFTER_WORD = new RegExp(`((?:chat|channel|thread)${GAP})(?:-?\\d{7,}|[CDG]0[A-Z\\d]{7,})`, 'gi');
/** Telegram's groups, Feishu's chats and users, and the addresses of WhatsApp and WeChat. */
const SELF_EVIDENT =
  /-100\d{9,}|\bo[cu]_[\da-f]{16,}|\d[\d:-]{6,40}@(?:s\.whatsapp\.net|[cg]\.us|lid|chatroom)\b/g;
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
  return (text) => scrubText(text).replace(known, `$1${MARK}`).replace(inHome, '$1~');
}

/** Takes out the secrets and chat ids that can be recognised without knowing the machine or its scheduler. */
export function scrubText(text: string): string {
  return redactLabelled(redact(text))
    .replace(TARGET, `$1:${MARK}`)
    .replace(SELF_EVIDENT, MARK)
    .replace(LABELLED, `$1${MARK}`)
    .replace(AFTER_WORD, `$1${MARK}`);
}
