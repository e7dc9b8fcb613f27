import type { JsonObject } from '../../base/json';
import { itemsIn, type FieldTable } from '../../records/submissions/fields';

const words = (list: string) => list.split(/,\s*/);
/** Agents vary a heading by saying which work they mean: "Files changed this session", "本次完成". */
const ofSession = (list: string) =>
  words(list).flatMap((name) => [
    name,
    ...words('this session, in this session, today, so far, trong phiên, trong phiên này').map(
      (when) => `${name} ${when}`,
    ),
    ...words('本次, 本次会话, 本次會話, 本轮, 本輪, 今日').map((when) => when + name),
  ]);

/**
 * The headings and labels of a handoff by an agent that was told no format. They are no names of properties or JSON
 * fields, where `done` or `completed` holds a tick or a date.
 */
export const USUAL_WORDS: FieldTable = {
  summary: [
    'text',
    ...words(`session summary, handoff summary, executive summary, overview, TL;DR, 概述, 概览, 概覽, 總結, 会话摘要,
      工作总结, 交接摘要, tổng quan, tổng kết`),
  ],
  changes: [
    'list',
    ...ofSession(`what was done, what has been done, what's done, what’s done, what is done, what I did, what we did,
      what I changed, what was completed, what was accomplished, done, work done, completed, completed work,
      completed tasks, work completed, tasks completed, accomplished, accomplishments, key changes, 完成, 已完成,
      已完成工作, 已完成的工作, 完成的工作, 已完成事项, 已完成事項, 完成事项, 完成事項, 完成内容, 完成內容, 做了什么,
      做了什麼, 工作内容, 工作內容, 变更内容, 變更, 變更內容, 改動, 修改内容, 修改內容, đã làm, đã làm gì, việc đã làm,
      những việc đã làm, những gì đã làm, công việc đã làm, đã hoàn thành, việc đã hoàn thành, công việc đã hoàn thành,
      đã thực hiện, công việc đã thực hiện, các thay đổi`),
  ],
  files_modified: [
    'list',
    ...ofSession(`files modified, modified files, files changed, changed files, files touched, files edited,
      files created, files added, files updated, files deleted, 修改的文件, 修改文件, 已修改文件, 变更文件, 变更的文件,
      文件变更, 改动文件, 改动的文件, 涉及文件, 新增文件, 修改的檔案, 修改檔案, 變更檔案, 變更的檔案, 涉及檔案`),
    ...words('tệp, các tệp, tập tin, file, các file').flatMap((files) =>
      words('đã sửa, đã sửa đổi, đã chỉnh sửa, đã thay đổi, thay đổi, đã tạo').map(
        (how) => `${files} ${how}`,
      ),
    ),
  ],
  verification: [
    'list',
    ...words(`tests, testing, tests run, test results, validation, how to verify, how it was verified,
      verification steps, 测试, 测试结果, 验证结果, 验证方式, 驗證, 驗證結果, 測試, 測試結果, kiểm thử, kết quả kiểm tra,
      đã kiểm tra`),
  ],
  rollback: [
    'text',
    ...words(`how to roll back, how to undo, how to revert, rollback steps, 回滚方式, 回滚方法, 回退方案, 回滾, 回滾方案,
      cách hoàn tác, cách khôi phục`),
  ],
  risks: [
    'list',
    ...words(`known issues, open issues, blockers, caveats, gotchas, 已知问题, 已知問題, 遗留问题, 遺留問題, 注意事项,
      注意事項, 風險, vấn đề còn tồn tại, vấn đề đã biết`),
  ],
  next_steps: [
    'list',
    ...words(`next step, next, next actions, next session, what's next, what’s next, what remains, what is left,
      remaining, remaining work, pending, pending tasks, to do, follow-up, follow-ups, 下一步, 下一步计划, 下一步計劃,
      下一步工作, 后续步骤, 後續步驟, 后续工作, 後續工作, 待办, 待办事项, 待辦, 待辦事項, 未完成, tiếp theo,
      bước tiếp theo, các bước tiếp theo, việc tiếp theo, việc cần làm, việc cần làm tiếp, việc còn lại`),
  ],
};

/** Lists that a handoff need not have, and that the schema does not know. */
const NOTE_LISTS = ['files_modified', 'next_steps'] as const;

const SAYS_HANDOFF =
  /(?:(?:session|agent|work) )?hand[ -]?(?:off|over)(?: notes?| summary| report)?(?![a-z])|(?:会话|會話|工作|任务|任務)?交接(?:记录|記錄|文档|文件|说明|說明|单|單)?|(?:biên bản )?bàn giao(?: phiên(?: làm việc)?| công việc)?/i;
const DATE_AND_TIME = /\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?:[ T]\d\d?:\d\d(?::\d\d)?)?/g;
const MARKS_AROUND = /^(?:[^\p{L}\p{N}`"“[(（]|\(\))+|(?:[\s:：|·—–-]|\(\)|（）)+$/gu;
/** What a template has where the text is to go. */
const PLACEHOLDER = /^(?:\[[^[\]]*\]|<[^<>]*>|\{\{[^{}]*\}\}|[-*+.…]*|\d+\.)$/;

const CONTENT = ['summary', 'changes', 'verification', 'rollback', ...NOTE_LISTS];

/** Whether fields say enough to be a handoff. A template that is not filled in does not. */
export function readsLikeHandoff(fields: JsonObject): boolean {
  return ['tool', ...CONTENT].filter((field) => isFilled(fields[field])).length >= 2;
}

function isFilled(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0 || value.some(isFilled);
  return typeof value === 'string' ? value === '' || !PLACEHOLDER.test(value) : value !== undefined;
}

/** Fills in the summary, the changes and the tool from what a note says elsewhere. It makes nothing up. */
export function completeFromNote(read: JsonObject, title: string): JsonObject {
  const fields = { ...read };
  for (const name of NOTE_LISTS) if (typeof read[name] === 'string') fields[name] = itemsIn(read[name]);
  const isTitled = SAYS_HANDOFF.test(title) && CONTENT.some((field) => isFilled(fields[field]));
  if (!isTitled && !readsLikeHandoff(fields)) return fields;

  const subject = title.replace(SAYS_HANDOFF, '').replace(DATE_AND_TIME, '').replace(MARKS_AROUND, '');
  const [firstChange] = [fields.changes].flat();
  const found = {
    summary: [subject, firstChange, title].find((text) => typeof text === 'string' && /\p{L}/u.test(text)),
    changes: fields.files_modified,
    tool: Object.entries(fields).find(
      ([name, value]) => WRITER.test(name) && typeof value === 'string' && !value.includes('\n'),
    )?.[1],
  };
  for (const [name, value] of Object.entries(found)) if (value !== undefined) fields[name] ??= value;
  return fields;
}

const WRITER =
  /^(?:author|from|from[ _-]?agent|previous agent|written by|作者|交接人|执行者|執行者|智能体|智能體|người bàn giao|người thực hiện)$/i;
