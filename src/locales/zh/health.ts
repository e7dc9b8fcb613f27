import type { Catalogue } from '../catalogue';
import { day } from './dates';
import { scheduleView } from './schedule-view';

const perhaps = (path: string | undefined, otherwise = '') => (path ? `是指 ${path} 吗？` : otherwise);
const place = (folder: string) => (folder ? `“${folder}”` : '仓库根目录');
const about = (rule: string, subject?: string) => `${rule}${subject ? `“${subject}”` : ''}`;

export const health: Catalogue['health'] = {
  rules: {
    'broken-route': '失效的路由',
    'invalid-record': '损坏的记录',
    secret: '密钥',
    'sync-conflict': '同步冲突',
    'stale-instruction': '过时的指令',
    'instructions-at-risk': '可能读不到的指令',
    'startup-too-long': '启动笔记过长',
    'canonical-too-long': '事实总表过长',
    'hot-memory-full': '记忆将满',
    'unreadable-file': '无法读取的文件',
    'broken-link': '失效的链接',
    'broken-heading-link': '失效的标题链接',
    'missing-source': '缺失的来源',
    'line-numbers': '被存入的行号',
    'duplicate-note': '重复的笔记',
    'empty-note': '空笔记',
    'not-in-index': '索引遗漏的笔记',
    stale: '过时的笔记',
    'protected-change': '被改动的受保护文件',
    'unlogged-write': '未记日志的写入',
    'stray-file': '散落的文件',
    ...scheduleView.rules.titles,
    orphan: '孤立的笔记',
    'index-only': '只被索引链接',
  },
  causes: {
    meantFor: (path) => `这些链接已失效，本意是指向 ${path}。`,
    wasAt: (path) => `这些链接原本指向 ${path}。`,
    missingBook: (name) => `引用了“${name}”的若干部分，但它们不存在。`,
    filesMissingFrom: (folder) => `${place(folder)}中缺少文件。`,
    filesMissingFor: (folder) => `${place(folder)}中的笔记缺少附件。`,
    partsMissingFrom: (path) => `这些链接指向 ${path} 中不存在的标题或块。`,
    copies: (folder, other) =>
      `${place(folder)}中的笔记与${folder === other ? '同一文件夹' : place(other)}中的其他笔记内容相同。`,
    emptyIn: (folder) => `${place(folder)}中的空笔记。`,
    notInIndex: (index, folder) => `${index} 列出了${place(folder)}中几乎所有的笔记，却漏了这些。`,
    unlinkedIn: (folder) => `${place(folder)}中没有被其他笔记链接的笔记。`,
    strayIn: (folder) => `${place(folder)}中不属于任何路由的脚本或导出文件。`,
  },
  routeGone: (route, path, likely) =>
    `路由“${route}”指向的 ${path} 不存在。${perhaps(likely, '请更正或删除该路由。')}`,
  routeOutside: (route, path, likely) =>
    likely
      ? `路由“${route}”写成了 ${path}，因此不起作用：路由要从仓库根目录写起。${perhaps(likely)}`
      : `路由“${route}”指向仓库之外的 ${path}，因此不起作用。`,
  namesGonePath: (path, likely) => `向智能体提到了 ${path}，但它不存在。${perhaps(likely)}`,
  namesGoneRoute: (route) => `向智能体提到了路由“${route}”，但路由表中没有它。`,
  startupTooLong: (lines, limit) =>
    `它有 ${lines} 行，而每个智能体开工前都要读它。请控制在 ${limit} 行以内，细节用链接。`,
  canonicalTooLong: (kilobytes, limit) =>
    `它已有 ${kilobytes} KB，快成手册了。请只保留当前事实的索引，控制在 ${limit} KB 以内，其余移到来源笔记。`,
  claudeMisses: (name, path) =>
    `Claude Code 读取的是 ${name} 而不是 ${path}。请在 ${name} 中加一行 @${path}。`,
  payloadEdited: '它的内容已不是提交时的样子。处理之前请再读一遍。',
  conflictCopy: (original) => `${original} 的同步冲突副本。合并所需内容后即可删除。`,
  loneConflictCopy: (original) => `${original} 的同步冲突副本，原文件已不存在。想保留就给它改个名。`,
  recordCopy: (id) => `这是 ${id} 的副本，不是另一条记录。删除前请确认原件含有它的每一行轨迹。`,
  recordForked: '它在两台设备上同时被修改。你选定一方之前，它不授予任何权限。',
  badProperties: (cause, line) =>
    `它的属性${line ? `在第 ${line} 行` : ''}不是有效的 YAML，因此全部无效：${cause}`,
  badCanvas: (cause, line) => `此白板${line ? `在第 ${line} 行` : ''}无法读取：${cause}`,
  badFile: (cause) => `无法读取：${cause}`,
  missingNote: (target, likely) => `链接到不存在的“${target}”。${perhaps(likely)}`,
  missingAttachment: (target, likely) => `找不到文件“${target}”。${perhaps(likely)}`,
  onlyAnAlias: (target, path) => `链接到“${target}”，但这只是 ${path} 的别名。`,
  missingHeading: (heading, path) => `链接到标题“${heading}”，但 ${path} 中没有它。`,
  missingBlock: (block, path) => `链接到块“${block}”，但 ${path} 中没有它。`,
  missingSource: (source, likely) => `它的来源 ${source} 不存在。${perhaps(likely)}`,
  lineNumbers: (line) => `它含有智能体读取文件时加上的行号，例如第 ${line} 行。`,
  sameText: (path) => `它与 ${path} 内容相同。`,
  sameName: (path) => `它与 ${path} 几乎同名。`,
  empty: '它是空的。',
  notInIndex: (index) => `${index} 列出了同一文件夹中几乎所有的笔记，却漏了它。`,
  oldInText: (age, newest) => `它自称是最新情况，但正文中最近的日期是 ${day(newest)}，已过去 ${age} 天。`,
  reviewDue: (property, since) => `按“${property}”属性，自 ${day(since)}起就该复查了。`,
  ageByProperty: (age, property) => `按“${property}”属性，已有 ${age} 天未更新。`,
  ageByFileTime: (age) => `按文件时间，已有 ${age} 天未更新。`,
  limitOfRoute: (route, limit) => `路由“${route}”的期限是 ${limit} 天。`,
  limitOfVault: (limit) => `此仓库的期限是 ${limit} 天。`,
  stillOpen: (status) => `它的状态仍是“${status}”。`,
  orphan: '没有其他笔记链接到它。',
  indexOnly: (index) => `只有 ${index} 链接到它。`,
  dismissalsIntro: '在一台设备上推迟或忽略的健康问题。同一问题以最新的一行为准。',
  ignored: (rule, subject) => `忽略了 ${about(rule, subject)}`,
  snoozed: (rule, until, subject) => `将 ${about(rule, subject)} 推迟到 ${day(until)}`,
  shownAgain: (rule, subject) => `重新显示 ${about(rule, subject)}`,
  verified: '标记为仍然有效',
  archived: (title) => `归档了 ${title}`,
  restored: (title) => `从归档中恢复了 ${title}`,
  repointed: (route, path) => `把路由“${route}”指向了 ${path}`,
  noSuchNote: (name) => `没有笔记“${name}”。`,
  noArchive: '此仓库没有归档文件夹。请在路由表中添加如 "archive": "Archive" 的路由后重试。',
  keptAsControlFile: (path) => `智能体从 ${path} 读取指令，因此它留在原处。`,
  keptAsNamed: (path, namedIn) => `${namedIn} 提到了 ${path}。归档前请先从那里去掉。`,
  keptAsOwn: (path) => `${path} 是 Vault Signoff 自己的笔记，因此保持原样。`,
  alreadyArchived: (path) => `${path} 已在归档中。`,
  notArchived: (path) => `${path} 不在归档中。`,
  badDestination: (path) => `此笔记不能放到 ${path}。请给出它原来的路径。`,
};
