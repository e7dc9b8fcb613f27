import type { Catalogue } from '../catalogue';
import { number } from '../number';

const toBe = (isDone: boolean) => (isDone ? '已' : '将');

export const tidy: Catalogue['tidy'] = {
  command: '整理已结束的记录',
  title: '整理',
  rolled: (count) => `把 ${number(count)} 个已结束的提议汇总进月度笔记`,
  archived: (count) => `归档了 ${number(count)} 条已结束的记录`,
  tooRecent: (days) => `结束不满 ${days} 天的记录只有用户能归档。`,
  proposals: (count, days, isDone) =>
    `${number(count)} 个在 ${days} 天前已决定的提议：${toBe(isDone)}按月汇总成一篇笔记。`,
  records: (count, isDone) => `${number(count)} 个已结束的任务和交接：${toBe(isDone)}归档。`,
  where: (folder) => `记录完整保存在 ${folder}，仍可按 id 找到。`,
  which: '归档任务和交接',
  olderThan: (days) => (days === 0 ? '所有已结束的' : `结束超过 ${days} 天的`),
  none: '不归档',
  nothing: '没有需要整理的内容。',
  done: '整理完毕。',
};
