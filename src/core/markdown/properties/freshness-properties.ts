import { memoize } from '../../base/lazy';
import { toCaseless } from '../../base/text/normalize';
import type { Properties } from '../note-index';

export interface Property {
  /** As the note spells it. */
  readonly name: string;
  readonly value: unknown;
}

/** What a note's properties say about whether it is current. */
export interface FreshnessProperties {
  changed?: Property[];
  verified?: Property[];
  reviewAfter?: Property[];
  openStatus?: string;
  isFinished?: boolean;
  /** Its status is "current", which says nothing about work, but makes a claim about its text. */
  isCurrent?: boolean;
}

type Role = 'changed' | 'verified' | 'reviewAfter' | 'status' | 'finished';

/** The role of each property, by its name in lower case and without spaces, dashes or underscores. */
const ROLES = new Map<string, Role>([
  ['updated', 'changed'],
  ['lastupdated', 'changed'],
  ['modified', 'changed'],
  ['datemodified', 'changed'],
  ['lastverified', 'verified'],
  ['reviewed', 'verified'],
  ['reviewafter', 'reviewAfter'],
  ['status', 'status'],
  ['状态', 'status'],
  ['狀態', 'status'],
  ['trạngthái', 'status'],
  ['archived', 'finished'],
  ['done', 'finished'],
  ['completed', 'finished'],
]);

// Matched against a status in lower case, with a space for every run of signs and emoji.
const OPEN =
  /^(?:active|open|ongoing|doing|wip|started|in ?progress|进行中|進行中|正在进行|处理中|處理中|活跃|活躍|đang (?:làm|thực hiện|tiến hành|hoạt động|xử lý))$/;
const CURRENT = /^(?:current|up to date|最新|当前|當前|现行|hiện hành|mới nhất)$/;
const FINISHED =
  /^(?:done|completed?|finished|pass(?:ed)?|fail(?:ed)?|solved|fixed|merged|implemented|applied|delivered|released|graded|won ?t (?:do|fix)|closed|resolved|shipped|published|archived?|cancell?ed|abandoned|dropped|rejected|superseded|deprecated|obsolete|已?(?:通过|通過|解决|解決|交付|完成|完结|完結|结束|結束|归档|歸檔|取消|关闭|關閉|发布|發布|放弃|放棄|废弃)|(?:đã )?(?:đạt|xong|hoàn thành|hoàn tất|lưu trữ|hủy|huỷ|đóng))$/;

/** Gives a reader that remembers what names and statuses mean, as a vault repeats a few in every note. */
export function freshnessReader(): (properties: Properties) => FreshnessProperties {
  const roleOf = memoize((name) => ROLES.get(toCaseless(name).replace(/[ _-]/g, '')) ?? null);
  const meaningOf = memoize(readStatus);
  return (properties) => {
    const found: FreshnessProperties = {};
    for (const name in properties) {
      const role = roleOf(name);
      if (role === null) continue;
      const value = properties[name];
      if (role === 'finished') found.isFinished ||= value === true;
      else if (role !== 'status') (found[role] ??= []).push({ name, value });
      else for (const status of textsIn(value)) Object.assign(found, meaningOf(status));
    }
    return found;
  };
}

/** YAML reads an unquoted `[[link]]` as nested lists. */
function textsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.flatMap(textsIn) : typeof value === 'string' ? [value] : [];
}

/** A status may be a link or a nested tag: `[[Active]]`, `#status/active`, `🟢 In-progress`. */
export function readStatus(text: string): FreshnessProperties {
  const status = toCaseless(text)
    .replace(/^.*[/|]|[(（].*$/gs, '')
    .replace(/\P{L}+/gu, ' ')
    .trim();
  if (FINISHED.test(status)) return { isFinished: true };
  if (CURRENT.test(status)) return { isCurrent: true };
  return OPEN.test(status) ? { openStatus: status } : {};
}
