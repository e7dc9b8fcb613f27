import type { Catalogue } from '../catalogue';
import { number } from '../number';
import { day } from './dates';

const TASKS = {
  reading: '正在读取笔记',
  records: '正在读取记录',
  log: '正在读取日志',
  checking: '正在检查笔记',
  comparing: '正在比对文件',
  copying: '正在为每个文件保存副本',
  undoing: '正在还原文件',
  rolling: '正在汇总提议',
  archiving: '正在归档记录',
};

export const dashboard: Catalogue['dashboard'] = {
  number,
  loading: '正在读取仓库…',
  readingLog: '正在读取日志…',
  needsYou: (count) => (count === 0 ? '没有待办事项' : `${number(count)} 项待你处理`),
  tabs: { inbox: '待办', changes: '改动', jobs: '任务', schedules: '定时', health: '健康', log: '日志' },
  progress: (task, done, total) => `${TASKS[task]}：${number(done)} / ${number(total)}`,
  showMore: (next, hidden) =>
    `再显示 ${number(next)} 行${next === hidden ? '' : `（还有 ${number(hidden)} 行）`}`,
  age(minutes) {
    if (minutes < 1) return '刚刚';
    if (minutes < 60) return `${minutes} 分钟`;
    return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} 小时` : `${Math.floor(minutes / (24 * 60))} 天`;
  },
  paused: {
    title: '智能体已暂停',
    hint: (by, reason) =>
      `已要求它们停止，signoff 命令也会拒绝它们的写入。${by ? `由 ${by} 暂停${reason ? `：${reason}` : '。'}` : ''}`,
    resume: '恢复',
    resumed: '智能体可以继续工作了。',
  },
  inbox: {
    empty: '一切正常',
    emptyHint: '智能体请求批准或交接工作时，会显示在这里。',
    agentsBlocked: '智能体无法写入',
    mapMissing: '这台设备上没有路由表',
    stillReadable: '在此之前，你仍可查看记录和日志，但不能做决定。',
    openFile: (name) => `打开 ${name}`,
    notSetUp: '给智能体定好规则',
    notSetUpHint: '初始化会根据现有文件夹建议智能体可以写入的位置，不移动、不覆盖任何文件。',
    firstFindings: '仓库现状',
    arrived: (agent, title, more) => `${agent} 需要你处理：${title}${more > 0 ? `，另有 ${more} 项` : ''}`,
    unreadable: '无法读取',
    today: (activity) =>
      `今日日志：${activity.map(({ agent, entries }) => `${agent} ${number(entries)} 条`).join('，')}`,
  },
  jobs: {
    empty: '还没有任务或交接',
    emptyHint: '智能体用 signoff 命令提交，或按 AGENTS.md 的说明投放文件。你也可以自己写一个任务。',
    openJobs: '任务',
    openHandoffs: '交接',
    openProposals: '提议',
    finished: '已结束',
    left: '未收录的文件',
    leftBecause: {
      earlier: '初始化此文件夹之前它就在这里。',
      repeat: '它与先前的文件内容相同，没有新的请求。',
      'record-gone': '它曾被收录，但对应的笔记已移动、删除或尚未同步。',
      'own-note': '它被视为你自己的文件，例如说明或模板。',
      unrecognized: '它看起来不是任务或交接。交接应有“已完成”“下一步”之类的标题。',
      'other-format': '只读取 .md 和 .json 文件。另存为其中一种即可收录。',
      old: '这是两周多以前的一份不完整的交接。',
      misplaced: '它是另一类记录，只有放在那一类的文件夹里才算数。',
    },
    leave: '不收录',
    leaveAll: (count) => `这 ${number(count)} 个文件都不收录`,
    takeIn: '收录',
  },
  health: {
    checking: '正在检查笔记…',
    stillIndexing: 'Obsidian 仍在建立索引，暂不显示孤立笔记。',
    empty: '没有发现问题',
    emptyHint: (notes) => `已检查 ${number(notes)} 篇笔记的失效链接、过时内容和孤立情况。`,
    filter: '筛选问题',
    total: (findings, notes) => `${number(notes)} 篇笔记中有 ${number(findings)} 个问题`,
    matching: (shown, total) => `${number(total)} 个问题中的 ${number(shown)} 个`,
    scanForSecrets: '扫描全部笔记中的密钥和行号',
    onlyMinor: '没有需要处理的问题',
    fresh: '上次查看后的新问题',
    minor: '次要问题',
    causedBy: (author, when) => `起因是这次改动：${author} · ${when}`,
    inFiles: (findings, files) => `${number(files)} 个文件中有 ${number(findings)} 处`,
    showEach: '逐条显示',
    hideEach: '收起',
    clearTargets: '有些失效链接的目标很明确。如需撤销修复，请在“改动”标签页勾选“包括我的”。',
    dismissed: '已推迟和已忽略',
    nextSteps: '下一步',
    open: '打开',
    openOther: (name) => `打开 ${name}`,
    openOriginal: '打开原件',
    stillValid: '仍然有效',
    archive: '归档…',
    repoint: '把路由指向那里',
    snooze: (days) => `${days} 天后再提醒`,
    ignore: '忽略',
    showAgain: '重新显示',
    snoozedUntil: (until) => `推迟到 ${day(until)}`,
    ignored: '已忽略',
  },
};
