import type { Catalogue } from '../catalogue';
import { weekday } from './dates';

export const overview: Catalogue['overview'] = {
  title: '签核总览',
  command: '打开总览',
  tabs: { boards: '看板', timeline: '时间线', activity: '活动', routes: '路由' },
  timeline: {
    range: '时间范围',
    ranges: { day: '24 小时', week: '7 天' },
    now: '现在',
    runs: (count) => `${count} 次运行`,
    missed: (count) => `漏跑${count >= 100 ? '至少 100' : ` ${count}`} 次`,
    silent: '空闲的运行不记入日志',
    due: (time) => `应于 ${time} 运行`,
    knownFrom: (time) => `${time} 之前的运行未显示。`,
  },
  activity: {
    caption: (days) => `最近 ${days} 天的日志条目`,
    agent: '操作者',
    days: '每日',
    weekday,
    writes: '写入',
    proposals: '提议',
    refusals: '被拒绝',
    last: '最近活动',
    empty: '本周还没有任何日志',
    emptyHint: '用 signoff install 连接智能体后，这里会统计它们的工作。',
  },
  routes: {
    caption: '谁可以写到哪里',
    route: '路由',
    rule: '智能体',
    except: 'AGENTS.md 规定的例外',
    unlisted: '不在 AGENTS.md 分工表中的智能体总是须先询问。',
    notes: '笔记',
    findings: '问题',
    unrouted: '不属于任何路由，智能体须先询问',
    folder: '文件夹',
    missing: '仓库中不存在',
    add: '添加路由',
    addFor: (folder) => `为 ${folder} 添加路由`,
    edit: (name) => `编辑路由 ${name}`,
    asJson: '以 JSON 编辑',
    name: '名称',
    path: '文件夹或笔记',
    staleAfterDays: '笔记多少天后视为过时（可不填）',
    remove: '删除路由',
    removeHint: '其中的笔记留在原处，改由外层的路由（如果有）管理。',
    nameTaken: (name) => `已有路由“${name}”。`,
    badName: (name) => `“${name}”不能用作路由名。请使用文字、数字、连字符和下划线，且不能是路由表自身的键。`,
    systemName: (name) =>
      `名为“${name}”的路由用于指定 Vault Signoff 保存自身文件的位置，会占用此文件夹。请换一个名称。`,
    systemHint: 'Vault Signoff 按此路由保存自己的文件。如要移动，请重命名所在文件夹，路由会随之更新。',
    holdsHome: (folder) =>
      `记录和日志位于 ${folder}，此路由必须指向那里。如要移动，请重命名该文件夹，路由会随之更新。`,
    holdsRecords: (name, file, folder) =>
      `路由“${name}”下有 Vault Signoff 的文件（如 ${file}），改动后将无法找到。请先把它们移到 ${folder}。`,
    namedInTable: (entry, agent, file) =>
      `${file} 中针对 ${agent} 的规则“${entry}”依赖此路由，删除后将失效。请先修改该单元格。`,
    shadowsNever: (entry, agent, file) =>
      `${file} 禁止 ${agent} 写入“${entry}”，添加后该规则将改指此路由。请换一个名称。`,
    changedMeanwhile: (name) => `路由“${name}”在你打开之后已被修改，因此未保存。请重新打开。`,
    matchesNothing: (path, meant) =>
      `仓库中没有与 ${path} 匹配的内容，此规则不会生效。${meant ? `是否指 ${meant}？` : '请更正路径，或先创建该文件夹或笔记。'}`,
    globGrantsNothing: (path) => `${path} 这样的通配模式只能限制智能体，此规则不会生效。请指定文件夹或笔记。`,
    notARoute: (path) => `${path} 不会被当作路由的路径，因此未作改动。`,
    saved: (name, path, write) => `把路由“${name}”设为 ${path || '/'}，${write}`,
    removed: (name) => `删除了路由“${name}”`,
  },
  fileMenu: {
    whoChanged: '谁改过这篇笔记',
    whatMay: '智能体在这里能做什么',
    everyAgent: '所有智能体',
    otherAgents: '其他智能体',
  },
};
