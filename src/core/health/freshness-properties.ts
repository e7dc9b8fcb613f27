import type { Properties } from '../notes/note-index';

export interface Property {
  /** As the note spells it. */
  readonly name: string;
  readonly value: unknown;
}

/** What a note's properties say about whether it is current. */
export type FreshnessProperties = Partial<Record<Role, Property[]>>;

type Role = 'changed' | 'verified' | 'reviewAfter' | 'status' | 'finished';

/** By name in lower case, without spaces, dashes or underscores. */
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
const FINISHED =
  /^(?:done|completed?|finished|closed|resolved|shipped|published|archived?|cancell?ed|abandoned|dropped|rejected|superseded|deprecated|obsolete|已?(?:完成|完结|完結|结束|結束|归档|歸檔|取消|关闭|關閉|发布|發布|放弃|放棄|废弃)|(?:đã )?(?:xong|hoàn thành|hoàn tất|lưu trữ|hủy|huỷ|đóng))$/;

/** Gives a reader that remembers each name's role, as a vault repeats a few names in every note. */
export function freshnessReader(): (properties: Properties) => FreshnessProperties {
  const roles = new Map<string, Role | null>();
  return (properties) => {
    const found: FreshnessProperties = {};
    for (const name in properties) {
      let role = roles.get(name);
      if (role === undefined) {
        role = ROLES.get(name.normalize('NFC').toLowerCase().replace(/[ _-]/g, '')) ?? null;
        roles.set(name, role);
      }
      if (role) (found[role] ??= []).push({ name, value: properties[name] });
    }
    return found;
  };
}

export function isFinished(properties: FreshnessProperties): boolean {
  return (
    (properties.finished ?? []).some(({ value }) => value === true) ||
    statusesOf(properties).some((status) => FINISHED.test(status))
  );
}

export function openStatusOf(properties: FreshnessProperties): string | undefined {
  return statusesOf(properties).find((status) => OPEN.test(status));
}

/** A status may be a list, a link or a nested tag: `[[Active]]`, `#status/active`, `🟢 In-progress`. */
function statusesOf({ status = [] }: FreshnessProperties): string[] {
  return status
    .flatMap(({ value }) => [value].flat(3))
    .filter((value) => typeof value === 'string')
    .map((value) =>
      value
        .normalize('NFC')
        .toLowerCase()
        .replace(/^.*[/|]|[(（].*$/g, '')
        .replace(/\P{L}+/gu, ' ')
        .trim(),
    );
}
