import type { Catalogue } from '../catalogue';
import { clockTime, daysBetween } from '../when';

export const reviewTab: Catalogue['reviewTab'] = {
  title: '审核改动',
  review: '审核',
  reviewed: '已审核',
  unnamed: '未署名的智能体',
  probably: (agent) => `可能是 ${agent}`,
  when(time, now) {
    const [days, date] = [daysBetween(time, now), new Date(time)];
    const day = days === 0 ? '今天' : days === 1 ? '昨天' : `${date.getMonth() + 1}月${date.getDate()}日`;
    return `${day} ${clockTime(time)}`;
  },
  listOf: (names: readonly string[]) => names.join('、'),

  filter: '筛选改动',
  showMine: '包括我的',
  empty: '还没有改动',
  emptyHint: '你的笔记已有副本。智能体或其他程序改了什么都会显示在这里，并且可以撤销。',
  keepQuiet: (count: number) => `保留没有问题的 ${count} 组`,
  waiting: '这可能是你在另一台设备上的改动，那边的日志还没有同步过来。',
  noMatch: '没有符合的改动',
  noMatchHint: '试试笔记或智能体的名称。',
  looking: '正在查找改动…',
  notRecorded: '改动目前无法记录',
  notHere: '这台设备上没有这些改动',
  notHereHint: '同步之后会显示在这里。太久以前的改动不再保存。',

  files: '文件',
  detail: '改动内容',
  keepAll: '全部保留',
  keepRest: '保留其余',
  undoRest: '撤销其余',
  restore: '恢复',
  states: { kept: '已保留', undone: '已撤销' },
  kinds: { created: '新建', moved: '已移动', deleted: '已删除' },
  concerns: {
    rule: '违反规则',
    deleted: '已删除',
    shrunk: '大部分被删去',
    damaged: '已损坏',
    secret: '含有密钥',
    code: '含有新代码',
    'links-broken': '使链接失效',
  },
  sameChange: (count) => `${count} 个文件的相同改动`,
  asIn: (path) => `以 ${path} 为例`,
  moved: (from, to) => `从 ${from} 移到 ${to}`,
  sameText: '内容没有变化。',
  emptyFile: '这是一个空文件。',
  noText: '这不是文本文件，无法比较。它的副本已保存。',
  notKept: '这台设备没有保存该文件的副本，因此无法在这里显示改动。',

  brokenLinks: (count) => `${count} 个失效链接`,
  repair: (count) => `修复 ${count} 个链接`,
  linksComeBack: '指向已删除文件的链接，在文件恢复后即可使用。',
  nowAt: (path) => `现在位于 ${path}`,
  wasAt: (path) => `原先指向 ${path}`,

  history: '历史',
  historyOf: (name) => `${name} 的历史`,
  versions: (count) => `${count} 个版本`,
  firstSeen: '最初的版本',
  movedFrom: (path) => `从 ${path} 移来`,
  current: '这是当前的内容。',
  wholeSet: '查看整个改动集',
  noVersions: '没有保存任何版本',
  noVersionsHint: '路由表排除的文件不会被保存。',
  findDeleted: '查找已删除的笔记',
  noneDeleted: '没有符合的已删除笔记。',
  unreviewed: '有改动，尚未审核',

  reallyChanged: '实际的改动',
  nothingChanged: '这台设备没有看到这项工作对仓库的任何改动。',
  leftOut: (count) => `说明中漏掉了 ${count} 个文件`,
  andUndo: { reject: '拒绝并撤销', rework: '退回并撤销' },
};
