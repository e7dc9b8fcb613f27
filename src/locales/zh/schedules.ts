import type { Catalogue } from '../catalogue';
import { durations } from '../durations';
import { day } from './dates';

const UNITS = { day: '天', hour: '小时', minute: '分钟', second: '秒' };

const listed = (items: readonly (string | number)[]) => items.join('、');
const some = (names: string[]) =>
  names.length > 4 ? `${listed(names.slice(0, 3))} 等 ${names.length} 项` : listed(names);
const { exactly, about } = durations((count, unit) => `${count} ${UNITS[unit]}`);

export const schedules: Catalogue['schedules'] = {
  timing: {
    none: '未设定时间',
    every: (length) => `每 ${exactly(length)}`.replace(/^每 1 /, '每'),
    once: (time) => `仅一次，${time.replace(/^\S+/, day)}`,
    daily: (times) => `每天 ${listed(times)}`,
    weekly: (days, times) =>
      `${days.join() === '1,2,3,4,5' ? '工作日' : `每周${listed(days.map((each) => '日一二三四五六'.charAt(each)))}`} ${listed(times)}`,
    monthly: (days, times) => `每月 ${listed(days)} 日 ${listed(times)}`,
    cron: (expression) => `按 cron ${expression}`,
    inZone: (words, zone) => (zone ? `${words}（${zone}）` : words),
  },
  reasons: {
    new: '它还没有运行过。',
    traceless: '它的调度器不保留运行记录。请让任务用 signoff run 汇报。',
    noSign: '时间已过，没有运行的迹象，而它仍处于启用状态。',
    notWatched: '它还没有运行过。下一次快照看到它的笔记后，漏跑才会显示。',
    ok: (writes) => (writes > 0 ? `已运行，写入了 ${writes} 篇笔记。` : '已运行。'),
    changed: (files) => `已运行，改动了 ${files} 个文件。`,
    nothingExpected: '报告成功，没有任何改动。尚未设定它应改动什么。',
    unseen: '报告成功，但不清楚它改动了什么。',
    brokeHabit: (runs) => `报告成功，却没有任何改动，而此前的 ${runs} 次运行都有。`,
    datedAhead: (missed) => `${missed}有一次运行的时间在未来，时钟可能不准。`,
    quiet: '已运行，没有要做或要说的事。',
    running: '正在运行。',
    due: '已到时间，但还没有开始。',
    ranLate: (delay) => `晚了 ${about(delay)}才运行。`,
    missed: (count, isDead) =>
      `${count === 1 ? '到时间却没有运行' : `已漏跑${count >= 100 ? '至少 100' : ` ${count}`} 次`}${isDead ? '，且调度器已停止' : ''}。`,
    stuck: (timeout) => `已开始，但没有在 ${exactly(timeout)}内结束。`,
    failed: (error) => (error ? `失败：${error}` : '失败。'),
    untouched: (targets) => `报告成功，却没有改动 ${some(targets)}。`,
    'empty-reply': '报告成功，但模型的回复为空。',
    'delivery-failed': '已运行，但消息没有送达。',
    held: '因智能体已暂停，它没有开始。',
    paused: '它已暂停。',
    finished: '它的所有运行都已结束。',
    gone: '它已不在调度器中。',
    manyGone: (names) => `有 ${names.length} 个任务从中消失：${some(names)}。`,
    schedulerDown: (names) => `调度器似乎已停止，漏跑了 ${some(names)}。`,
    registry: (cause) => `它的部分任务无法读取。${cause}`,
  },
  faults: {
    noNextRun: '调度器算不出它的下次运行时间。',
    notStarted: (cause) => `调度器未能启动它。${cause}`,
    promptLost: '调度器用名称替换了它的提示词。笔记中保留着原来的提示词。',
    lost: '它结束了，但没有结果。',
  },
  check: {
    scheduler: '请先检查调度器。',
    job: '请先检查任务本身。',
    'route-map': '请先检查路由表。',
    client: '请先检查智能体的配置。',
  },
  unreadTiming: (timing) => `无法理解它的时间设定“${timing}”，漏跑将不会显示。`,
  sourceIntro: '某个调度器的任务上次导入的时间。',
  noHome: (folder) => `没有可供导入定时任务的文件夹 ${folder}。`,
  noRegistry: '找不到它的任务列表。',
  noJobList: '这不是任务列表。',
  atLine: (line, cause) => `第 ${line} 行：${cause}`,
  brokenNote: (path) => `它的笔记 ${path} 无法作为定时任务读取。请修复其属性。`,
  importFailed: (cause) => `Hermes 的任务没有全部导入。${cause}`,
  notFound: (name) => `没有定时任务“${name}”。`,
  several: (name, ids) => `有多个定时任务叫“${name}”。请使用这些 id 之一：${listed(ids)}。`,
  badProperties: (line, cause) =>
    `第 ${line} 行：属性不是有效的 YAML（${cause}）。以 * 开头的 cron 表达式须加引号。`,
  strayTiming: '它的时间设定不在属性中。属性须位于笔记开头的两行 --- 之间，每项写作名称、半角冒号加空格。',
  otherTiming: (key) => `它的“${key}”不会被读取。请把时间写成“cron: 0 3 * * *”或“every: 2h”。`,
  saidTwice: (one, other) => `它的属性“${one}”与“${other}”不一致。请只保留一个。`,
  brokenRun: (path) => `${path} 中有一次运行无法读取，因为该行的开头被改动了。`,
  notOwner: (name, owner, agent, path) =>
    `${name} 由 ${owner} 运行，${agent} 不能汇报它的运行。如已变更，请用户在 ${path} 中设置“owner”。`,
  exists: (name, path) => `已有定时任务“${name}”。只有用户能在 ${path} 中修改它。`,
  oneTiming: 'cron、every 和 at 只能给出一个。',
  notProven: (id, status) => `${id} 的状态是 ${status}。只有已完成的任务才能变成定时任务。`,
  pauseThere: (name, scheduler) => `${name} 是导入的。请在 ${scheduler} 中暂停或恢复，然后重新导入。`,
  noSuchRun: (id, name) => `${name} 最近没有运行“${id}”。`,
  outsideSurface: (name, path, writes) =>
    `${path} 不在 ${name} 的写入范围内：${listed(writes)}。只有用户能扩大范围。`,
};
