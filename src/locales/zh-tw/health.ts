import type { Catalogue } from '../catalogue';
import { day } from './dates';
import { scheduleView } from './schedule-view';

const perhaps = (path: string | undefined, otherwise = '') => (path ? `是指 ${path} 嗎？` : otherwise);
const place = (folder: string) => (folder ? `「${folder}」` : '儲存庫根目錄');
const about = (rule: string, subject?: string) => `${rule}${subject ? `「${subject}」` : ''}`;

export const health: Catalogue['health'] = {
  rules: {
    'broken-route': '失效的路由',
    'invalid-record': '損毀的紀錄',
    secret: '機密資訊',
    'sync-conflict': '同步衝突',
    'stale-instruction': '過時的指示',
    'instructions-at-risk': '可能讀不到的指示',
    'startup-too-long': '啟動筆記過長',
    'canonical-too-long': '事實總表過長',
    'hot-memory-full': '記憶將滿',
    'unreadable-file': '無法讀取的檔案',
    'broken-link': '失效的連結',
    'broken-heading-link': '失效的標題連結',
    'missing-source': '遺失的來源',
    'line-numbers': '誤存的行號',
    'duplicate-note': '重複的筆記',
    'empty-note': '空白筆記',
    'not-in-index': '索引遺漏的筆記',
    stale: '過時的筆記',
    'protected-change': '被變更的受保護檔案',
    'unlogged-write': '未記入日誌的寫入',
    'stray-file': '散落的檔案',
    ...scheduleView.rules.titles,
    orphan: '孤立的筆記',
    'index-only': '只被索引連結',
  },
  causes: {
    meantFor: (path) => `這些連結已失效，應該是要指向 ${path}。`,
    wasAt: (path) => `這些連結原本指向 ${path}。`,
    missingBook: (name) => `引用了「${name}」的若干部分，但它們不存在。`,
    filesMissingFrom: (folder) => `${place(folder)}中缺少檔案。`,
    filesMissingFor: (folder) => `${place(folder)}中的筆記缺少附件。`,
    partsMissingFrom: (path) => `這些連結指向 ${path} 中不存在的標題或區塊。`,
    copies: (folder, other) =>
      `${place(folder)}中的筆記與${folder === other ? '同一資料夾' : place(other)}中的其他筆記內容相同。`,
    emptyIn: (folder) => `${place(folder)}中的空白筆記。`,
    notInIndex: (index, folder) => `${index} 列出了${place(folder)}中幾乎所有的筆記，卻漏了這些。`,
    unlinkedIn: (folder) => `${place(folder)}中沒有被其他筆記連結的筆記。`,
    strayIn: (folder) => `${place(folder)}中不屬於任何路由的指令碼或匯出檔案。`,
  },
  routeGone: (route, path, likely) =>
    `路由「${route}」指向的 ${path} 不存在。${perhaps(likely, '請更正或刪除該路由。')}`,
  routeOutside: (route, path, likely) =>
    likely
      ? `路由「${route}」寫成了 ${path}，因此沒有作用：路由要從儲存庫根目錄寫起。${perhaps(likely)}`
      : `路由「${route}」指向儲存庫之外的 ${path}，因此沒有作用。`,
  namesGonePath: (path, likely) => `向代理提到了 ${path}，但它不存在。${perhaps(likely)}`,
  namesGoneRoute: (route) => `向代理提到了路由「${route}」，但路由表中沒有它。`,
  startupTooLong: (lines, limit) =>
    `它有 ${lines} 行，而每個代理開工前都要讀它。請控制在 ${limit} 行以內，細節改用連結。`,
  canonicalTooLong: (kilobytes, limit) =>
    `它已有 ${kilobytes} KB，快變成手冊了。請只保留目前事實的索引，控制在 ${limit} KB 以內，其餘移到來源筆記。`,
  claudeMisses: (name, path) =>
    `Claude Code 讀取的是 ${name} 而不是 ${path}。請在 ${name} 中加一行 @${path}。`,
  payloadEdited: '它的內容已不是送出時的樣子。處理之前請再讀一遍。',
  conflictCopy: (original) => `${original} 的同步衝突副本。合併所需內容後即可刪除。`,
  loneConflictCopy: (original) => `${original} 的同步衝突副本，原始檔已不存在。若要保留，請重新命名。`,
  recordCopy: (id) => `這是 ${id} 的副本，不是另一筆紀錄。刪除前請確認原始檔含有它的每一行歷程。`,
  recordForked: '它在兩台裝置上同時被修改。你選定一方之前，它不授予任何權限。',
  badProperties: (cause, line) =>
    `它的屬性${line ? `在第 ${line} 行` : ''}不是有效的 YAML，因此全部無效：${cause}`,
  badCanvas: (cause, line) => `此畫布${line ? `在第 ${line} 行` : ''}無法讀取：${cause}`,
  badFile: (cause) => `無法讀取：${cause}`,
  missingNote: (target, likely) => `連結到不存在的「${target}」。${perhaps(likely)}`,
  missingAttachment: (target, likely) => `找不到檔案「${target}」。${perhaps(likely)}`,
  onlyAnAlias: (target, path) => `連結到「${target}」，但這只是 ${path} 的別名。`,
  missingHeading: (heading, path) => `連結到標題「${heading}」，但 ${path} 中沒有它。`,
  missingBlock: (block, path) => `連結到區塊「${block}」，但 ${path} 中沒有它。`,
  missingSource: (source, likely) => `它的來源 ${source} 不存在。${perhaps(likely)}`,
  lineNumbers: (line) => `它含有代理讀取檔案時加上的行號，例如第 ${line} 行。`,
  sameText: (path) => `它與 ${path} 內容相同。`,
  sameName: (path) => `它與 ${path} 幾乎同名。`,
  empty: '它是空的。',
  notInIndex: (index) => `${index} 列出了同一資料夾中幾乎所有的筆記，卻漏了它。`,
  oldInText: (age, newest) => `它自稱是最新狀況，但內文中最近的日期是 ${day(newest)}，已經過了 ${age} 天。`,
  reviewDue: (property, since) => `依「${property}」屬性，自 ${day(since)}起就該複查了。`,
  ageByProperty: (age, property) => `依「${property}」屬性，已有 ${age} 天未更新。`,
  ageByFileTime: (age) => `依檔案時間，已有 ${age} 天未更新。`,
  limitOfRoute: (route, limit) => `路由「${route}」的期限是 ${limit} 天。`,
  limitOfVault: (limit) => `此儲存庫的期限是 ${limit} 天。`,
  stillOpen: (status) => `它的狀態仍是「${status}」。`,
  orphan: '沒有其他筆記連結到它。',
  indexOnly: (index) => `只有 ${index} 連結到它。`,
  dismissalsIntro: '在一台裝置上延後或忽略的健檢問題。同一問題以最新的一行為準。',
  ignored: (rule, subject) => `忽略了 ${about(rule, subject)}`,
  snoozed: (rule, until, subject) => `將 ${about(rule, subject)} 延後到 ${day(until)}`,
  shownAgain: (rule, subject) => `重新顯示 ${about(rule, subject)}`,
  verified: '標記為仍然有效',
  archived: (title) => `封存了 ${title}`,
  restored: (title) => `從封存中還原了 ${title}`,
  repointed: (route, path) => `把路由「${route}」指向了 ${path}`,
  noSuchNote: (name) => `沒有筆記「${name}」。`,
  noArchive: '此儲存庫沒有封存資料夾。請在路由表中新增如 "archive": "Archive" 的路由後再試。',
  keptAsControlFile: (path) => `代理從 ${path} 讀取指示，因此它留在原處。`,
  keptAsNamed: (path, namedIn) => `${namedIn} 提到了 ${path}。封存前請先從那裡移除。`,
  keptAsOwn: (path) => `${path} 是 Vault Signoff 自己的筆記，因此保持原樣。`,
  alreadyArchived: (path) => `${path} 已在封存中。`,
  notArchived: (path) => `${path} 不在封存中。`,
  badDestination: (path) => `此筆記不能放到 ${path}。請提供它原來的路徑。`,
};
