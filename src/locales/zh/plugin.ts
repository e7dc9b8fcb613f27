import type { Catalogue } from '../catalogue';

export const plugin: Catalogue['plugin'] = {
  name: '签核',
  ribbon: '打开签核面板',
  commands: {
    openDashboard: '打开面板',
    setUp: '初始化此仓库',
    openChanges: '显示改动',
    openJobs: '显示任务',
    openSchedules: '显示定时任务',
    showHistory: '显示这篇笔记的历史',
    restoreDeleted: '恢复已删除的笔记',
    newJob: '新建任务',
    reviewNext: '审核下一项',
    reviewCurrent: '审核当前笔记',
    checkHealth: '健康检查',
    addLogEntry: '添加日志',
    goToRoute: '前往路由',
    openDaily: '打开今天的日记',
    pause: '暂停所有智能体',
    resume: '恢复智能体',
  },
  settings: {
    showStatusBar: { name: '在状态栏显示数量', desc: '只在有待办事项时显示。' },
    announceArrivals: { name: '提示新事项', desc: '有新的待办事项时显示简短通知。' },
    markUnreviewed: { name: '标出未审核的改动', desc: '在编辑器的页边标出智能体或其他程序改动过的行。' },
    takeInDrops: {
      name: '收录投放的文件',
      desc: '任务或交接文件一到就为它生成笔记。关闭时以及在手机上，笔记在你第一次做决定时生成。',
    },
    snoozeDays: { name: '推迟天数', desc: '被推迟的问题多少天后再显示。' },
    wholeDays: '请输入 1 到 3650 之间的整数。',
    schedules: '定时任务',
    importHermes: {
      name: '从这台电脑上的 Hermes 导入',
      desc: '每三分钟从仓库之外读取它的任务和运行情况，并存为笔记。不会改动 Hermes 的任何内容。',
    },
    hermesHome: { name: 'Hermes 文件夹', desc: '留空则使用默认位置，如 ~/.hermes。' },
    rules: '智能体的规则',
    setUp: { name: '初始化此仓库', desc: '建议路由，并在 AGENTS.md 中告知智能体。' },
    routeMap: {
      name: '编辑路由表',
      desc: '智能体可写入的位置、时区，以及哪些事须经批准。signoff 命令读取同一个文件。',
    },
  },
};
