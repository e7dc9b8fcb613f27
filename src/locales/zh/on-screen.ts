import { fieldIn, spelledOut, type FormField, type OnScreen } from '../en/on-screen';
import { dialogs } from './dialogs';
import { input } from './input';
import { jobs } from './jobs';
import { log } from './log';
import { review } from './review';

const FIELDS: Record<FormField, string> = {
  until: '日期',
  reason: '意见',
  override: '理由',
  text: '文本',
  title: '标题',
  name: '名称',
  path: '文件夹或笔记',
  to: '笔记或路由',
  staleAfterDays: '天数',
  days: '天数',
  olderThan: '天数',
  intent: '要做的事',
  tool: '工具',
  summary: '摘要',
  changes: '改动列表',
  verification: '验证',
  rollback: '回滚方案',
  risks: '风险列表',
  domains: '领域列表',
  job: '任务',
  facts: '事实列表',
  key: '事实的键',
  value: '事实的内容',
  source_path: '事实的来源',
};

function subject(path: string): string {
  const field = fieldIn(path);
  return field ? FIELDS[field] : '某个值';
}

const action = (name: string) => `“${dialogs.newJob.action(name)}”`;
const movedOn = (status: string) => `已无法这样做：它现在的状态是“${review.status(status)}”。`;

export const onScreen: OnScreen = {
  forms: {
    required: (field) => `缺少${subject(field)}。`,
    empty: (field) => `${subject(field)}不能为空。`,
    wrongType: (field, type) => input.wrongType('', type).replace('内容', subject(field)),
    notOneOf: (field) => `${subject(field)}不在可选范围内。`,
    notPositive: (field) => `${subject(field)}必须大于 0。`,
    atLeast: (field, limit) => `${subject(field)}不能小于 ${limit}。`,
    atMost: (field, limit) => `${subject(field)}不能大于 ${limit}。`,
    tooLong: (field, limit) => `${subject(field)}太长，上限是 ${limit}。`,
    expected: (field, kind) => (kind === 'day' ? '请选择日期。' : `${subject(field)}无效。`),
    invalid: (field) => `${subject(field)}无效。`,
  },
  log: {
    withTool: (done) => done,
    withOthers: log.stored.mixed,
    unforeseen: log.stored.mixed,
    unchecked: () => log.stored.unchecked,
  },
  records: {
    notFound: () => '这条记录已不在这里。它的笔记可能被移动或删除了。',
    alreadyDone: (_id, status, by) =>
      `它已是“${review.status(status)}”：${by === 'person' ? '你' : `${by} `}先一步处理了。`,
    wrongState: (_id, status) => movedOn(status),
    noSuchDecision: (_id, status) => movedOn(status),
    forked: () => review.conflicted,
    changedSinceShown: () => '你查看期间它有变化，因此未做决定。请再看一遍。',
    factsNotFolded: () => '它还有事实没有并入事实总表，因此仍会显示。',
  },
  jobs: {
    riskBecause: (risk, reason) => jobs.riskBecause(risk, spelledOut(reason, action)),
    neverQueued: (reason) => jobs.neverQueued(spelledOut(reason, action)),
    stillHeld: (_id, agent) => `${agent} 仍在处理它。`,
    notItsAction: () => '所属任务不允许这类修改。',
    notHeld: () => '闸门已不再拦下此任务，无需强制放行。',
  },
  facts: { nothingToFold: () => '此交接没有事实，无需并入。' },
  health: { recordCopy: () => '这是副本，不是另一条记录。删除前请确认原件含有它的每一行轨迹。' },
  memory: {
    entry: (text) => `“${text}”`,
    noEntries: () => '你查看之后记忆有变化。请重新选择条目。',
  },
  undo: {
    nothing: (_name, days) => `最近 ${days} 天内没有可撤销的相关写入。`,
    alreadyUndone: () => '它已经被撤销过了。',
    noData: () => '此设备没有那次写入之前的副本。请撤销整组改动，或在做出写入的设备上撤销。',
  },
  history: {
    noSuchSet: () => '此设备的历史中没有这些改动，可能已经过期。',
    notInSet: (path) => `这些改动不涉及 ${path}。`,
    noSuchVersion: (path) => `${path} 的那个版本已不再保留。`,
  },
};
