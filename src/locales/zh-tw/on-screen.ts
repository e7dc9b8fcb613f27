import { fieldIn, spelledOut, type FormField, type OnScreen } from '../en/on-screen';
import { dialogs } from './dialogs';
import { input } from './input';
import { jobs } from './jobs';
import { log } from './log';
import { review } from './review';

const FIELDS: Record<FormField, string> = {
  until: '日期',
  reason: '意見',
  override: '理由',
  text: '文字',
  title: '標題',
  name: '名稱',
  path: '資料夾或筆記',
  to: '筆記或路由',
  staleAfterDays: '天數',
  days: '天數',
  olderThan: '天數',
  intent: '要做的事',
  tool: '工具',
  summary: '摘要',
  changes: '變更清單',
  verification: '驗證',
  rollback: '回復方式',
  risks: '風險清單',
  domains: '領域清單',
  job: '任務',
  facts: '事實清單',
  key: '事實的鍵',
  value: '事實的內容',
  source_path: '事實的來源',
};

function subject(path: string): string {
  const field = fieldIn(path);
  return field ? FIELDS[field] : '某個值';
}

const action = (name: string) => `「${dialogs.newJob.action(name)}」`;
const movedOn = (status: string) => `已無法執行此動作：它現在的狀態是「${review.status(status)}」。`;

export const onScreen: OnScreen = {
  forms: {
    required: (field) => `缺少${subject(field)}。`,
    empty: (field) => `${subject(field)}不可空白。`,
    wrongType: (field, type) => input.wrongType('', type).replace('內容', subject(field)),
    notOneOf: (field) => `${subject(field)}不在可選範圍內。`,
    notPositive: (field) => `${subject(field)}必須大於 0。`,
    atLeast: (field, limit) => `${subject(field)}不能小於 ${limit}。`,
    atMost: (field, limit) => `${subject(field)}不能大於 ${limit}。`,
    tooLong: (field, limit) => `${subject(field)}太長，上限是 ${limit}。`,
    expected: (field, kind) => (kind === 'day' ? '請選擇日期。' : `${subject(field)}無效。`),
    invalid: (field) => `${subject(field)}無效。`,
  },
  log: {
    withTool: (done) => done,
    withOthers: log.stored.mixed,
    unforeseen: log.stored.mixed,
    unchecked: () => log.stored.unchecked,
  },
  records: {
    notFound: () => '這筆紀錄已不在這裡。它的筆記可能被移動或刪除了。',
    alreadyDone: (_id, status, by) =>
      `它已是「${review.status(status)}」：${by === 'person' ? '你' : `${by} `}先一步處理了。`,
    wrongState: (_id, status) => movedOn(status),
    noSuchDecision: (_id, status) => movedOn(status),
    forked: () => review.conflicted,
    changedSinceShown: () => '你查看期間它有變動，因此未做決定。請再看一遍。',
    factsNotFolded: () => '它還有事實沒有併入事實總表，因此仍會顯示。',
  },
  jobs: {
    riskBecause: (risk, reason) => jobs.riskBecause(risk, spelledOut(reason, action)),
    neverQueued: (reason) => jobs.neverQueued(spelledOut(reason, action)),
    stillHeld: (_id, agent) => `${agent} 仍在處理它。`,
    notItsAction: () => '所屬任務不允許這類修改。',
    notHeld: () => '關卡已不再擋下此任務，不需強制放行。',
  },
  facts: { nothingToFold: () => '此交接沒有事實，不需併入。' },
  health: { recordCopy: () => '這是副本，不是另一筆紀錄。刪除前請確認原始檔含有它的每一行歷程。' },
  memory: {
    entry: (text) => `「${text}」`,
    noEntries: () => '你查看之後記憶有變動。請重新選擇項目。',
  },
  undo: {
    nothing: (_name, days) => `最近 ${days} 天內沒有可復原的相關寫入。`,
    alreadyUndone: () => '它已經被復原過了。',
    noData: () => '此裝置沒有那次寫入之前的副本。請復原整組變更，或在做出寫入的裝置上復原。',
  },
  history: {
    noSuchSet: () => '此裝置的歷史中沒有這些變更，可能已經過期。',
    notInSet: (path) => `這些變更不涉及 ${path}。`,
    noSuchVersion: (path) => `${path} 的那個版本已不再保留。`,
  },
};
