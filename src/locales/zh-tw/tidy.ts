import type { Catalogue } from '../catalogue';
import { number } from '../number';

const toBe = (isDone: boolean) => (isDone ? '已' : '將');

export const tidy: Catalogue['tidy'] = {
  command: '整理已結束的紀錄',
  title: '整理',
  rolled: (count) => `把 ${number(count)} 個已結束的提案彙整進每月筆記`,
  archived: (count) => `封存了 ${number(count)} 筆已結束的紀錄`,
  tooRecent: (days) => `結束不滿 ${days} 天的紀錄只有使用者能封存。`,
  proposals: (count, days, isDone) =>
    `${number(count)} 個在 ${days} 天前已決定的提案：${toBe(isDone)}依月份彙整成一篇筆記。`,
  records: (count, isDone) => `${number(count)} 個已結束的任務和交接：${toBe(isDone)}封存。`,
  where: (folder) => `紀錄完整儲存在 ${folder}，仍可依 id 找到。`,
  which: '封存任務和交接',
  olderThan: (days) => (days === 0 ? '所有已結束的' : `結束超過 ${days} 天的`),
  none: '不封存',
  nothing: '沒有需要整理的內容。',
  done: '整理完畢。',
};
