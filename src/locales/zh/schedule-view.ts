import type { Catalogue } from '../catalogue';
import { time } from './dates';

const CLASSES: Readonly<Record<string, string>> = {
  vault: '仓库',
  agent: '智能体',
  feed: '订阅源',
  runtime: '运行环境',
};
const SHARED = { duty: '职责相同', name: '名称几乎相同', prompt: '提示词几乎相同' };

export const scheduleView: Catalogue['scheduleView'] = {
  kind: '定时任务',
  states: {
    new: '新建',
    ok: '正常',
    unchecked: '未核对',
    quiet: '无事可做',
    running: '运行中',
    late: '延迟',
    missed: '漏跑',
    stuck: '卡住',
    failed: '失败',
    unverified: '未证实',
    paused: '已暂停',
    gone: '已消失',
  },
  stateClass: (name) => CLASSES[name] ?? name,
  failing: (count) => `${count} 个定时任务异常`,
  empty: '还没有定时任务',
  emptyHint:
    '用 signoff schedule import 导入智能体的任务，或用 signoff run exec 包装任意 cron 任务。Hermes 的任务也可在设置中导入。',
  time,
  lastRun: (at) => `上次 ${at}`,
  nextRun: (at) => `下次 ${at}`,
  old: (at) => `数据较旧：上次导入于 ${at}，之后的运行情况未知。`,
  recentRuns: '最近的运行',
  acknowledge: '知道了',
  expect: (targets) => `要求它改动 ${targets.join('、')}`,
  dailyNote: '日记',
  expectNothing: '它不必改动笔记',
  silentUntil: (at) => `在 ${at} 之前，没有改动且结果相同的运行不记入日志。`,
  showRun: '查看运行',
  run: {
    started: '开始',
    due: '应运行',
    finished: '结束',
    output: '输出',
    changes: '查看它的改动',
    writes: '写入',
    unlogged: '期间有变化但没有日志',
  },
  rules: {
    titles: {
      'duplicate-owner': '重复的定时任务',
      'blind-schedule': '读不到规则的定时任务',
      'unbounded-schedule': '写入范围不限的定时任务',
    },
    duplicate: (shared, other, otherOwner, owner) =>
      `${owner} 运行此任务，${otherOwner} 运行“${other}”，两者${SHARED[shared]}。请暂停其一，或让它们各有职责。`,
    blind: (instructions, jobId) =>
      `它在仓库中工作，却从不加载 ${instructions}。请在 Hermes 中把任务 ${jobId} 的 workdir 设为仓库文件夹。`,
    unbounded: (touched, count) =>
      `它的“writes”属性为空，因此没有写入范围。${count > 0 ? `它的运行改动过 ${touched.join('、')}${count > touched.length ? ' 等' : ''}。` : ''}`,
    bound: '限定为这些位置',
  },
};
