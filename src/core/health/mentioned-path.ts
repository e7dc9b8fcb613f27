import { isHidden, nameOf, normalizeVaultPath } from '../base/vault/paths';
import { literalPartOf } from '../vault/layout/placeholders';

/** A vault path that a mention stands for. */
export interface MentionedPath {
  readonly path: string;
  /** False for a shape that other things have too, such as `owner/repo` or `Asia/Shanghai`. */
  readonly isSurelyPath: boolean;
  /** Whether it is only the folder of a pattern, such as `Daily` of `Daily/YYYY-MM-DD.md`. */
  readonly isPatternFolder: boolean;
}

const ELSEWHERE = /^[~/\\.$%@#!-]|:|^www\.|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|ai|cn|vn|md)\//i;
const CODE = /[|;="`]|&&|\[\[|\]\(|\w\(|\s--?[a-z]|\s[<>]\s|\s\/|\/\s/i;
const COMMAND = /^[a-z][\w.-]* /;
const VAULT_FILE = /\.(?:md|canvas|base)$|(?:^|\/)routes\.json$/i;
const OTHER_FILE = /\.[a-z][a-z\d]{0,9}$/i;
/** These live in an agent's home or in every repository, and are spoken of in general. */
const AGENTS_OWN =
  /^_?(?:agents|claude|gemini|hermes|skill|memory|soul|user|identity|tools|heartbeat|bootstrap|readme|changelog|contributing|copilot-instructions)(?:\.\w+)?\.md$/i;
/** Of a program or an agent's skill. A vault's own folders of these names tend to have a capital. */
const SOURCE_FOLDER =
  /^(?:src|lib|bin|dist|build|out|target|vendor|tests?|scripts|packages|coverage|tmp|references|commands|skills|hooks|agents|plugins|rules)(?:\/|$)/;

/** Undefined for what is a command, an address, a source file or anything else that lies outside the vault. */
export function mentionedPath(text: string, isFolder: (path: string) => boolean): MentionedPath | undefined {
  if (ELSEWHERE.test(text) || CODE.test(text)) return undefined;
  const whole = normalizeVaultPath(text.replace(/#.*$/s, ''));
  const [top = ''] = whole.split('/');
  if (isHidden(whole)) return undefined;
  if (!isFolder(top) && (COMMAND.test(top) || SOURCE_FOLDER.test(whole))) return undefined;

  const endsAsFolder = /[\\/]\**$/.test(text);
  const isVaultFile = VAULT_FILE.test(whole);
  if (!endsAsFolder && !isVaultFile && OTHER_FILE.test(whole)) return undefined;
  if (AGENTS_OWN.test(nameOf(whole)) && (whole === top || !isFolder(top))) return undefined;

  const path = literalPartOf(whole);
  const isSurelyPath = endsAsFolder || isVaultFile || /^0\d[ _.-]+\p{L}/u.test(top);
  return path === '' ? undefined : { path, isSurelyPath, isPatternFolder: path !== whole };
}
