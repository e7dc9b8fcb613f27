import type { Catalogue } from '../catalogue';
import { clockTime, daysBetween } from '../when';

export const reviewTab: Catalogue['reviewTab'] = {
  title: '檢閱變更',
  review: '檢閱',
  reviewed: '已檢閱',
  unnamed: '未具名的代理',
  probably: (agent) => `可能是 ${agent}`,
  when(time, now) {
    const [days, date] = [daysBetween(time, now), new Date(time)];
    const day = days === 0 ? '今天' : days === 1 ? '昨天' : `${date.getMonth() + 1}月${date.getDate()}日`;
    return `${day} ${clockTime(time)}`;
  },
  listOf: (names: readonly string[]) => names.join('、'),

  filter: '篩選變更',
  showMine: '包含我的',
  empty: '還沒有變更',
  emptyHint: '你的筆記已有副本。代理或其他程式改了什麼都會顯示在這裡，並且可以復原。',
  keepQuiet: (count: number) => `保留沒有問題的 ${count} 組`,
  waiting: '這可能是你在另一台裝置上的變更，那邊的日誌還沒有同步過來。',
  noMatch: '沒有符合的變更',
  noMatchHint: '試試筆記或代理的名稱。',
  looking: '正在尋找變更…',
  notRecorded: '變更目前無法記錄',
  notHere: '這台裝置上沒有這些變更',
  notHereHint: '同步之後會顯示在這裡。太久以前的變更不再保留。',

  files: '檔案',
  detail: '變更內容',
  keepAll: '全部保留',
  keepRest: '保留其餘',
  undoRest: '復原其餘',
  restore: '還原',
  states: { kept: '已保留', undone: '已復原' },
  kinds: { created: '新增', moved: '已移動', deleted: '已刪除' },
  concerns: {
    rule: '違反規則',
    deleted: '已刪除',
    shrunk: '大部分被刪去',
    damaged: '已損毀',
    secret: '含有機密',
    code: '含有新程式碼',
    'links-broken': '使連結失效',
  },
  sameChange: (count) => `${count} 個檔案的相同變更`,
  asIn: (path) => `以 ${path} 為例`,
  moved: (from, to) => `從 ${from} 移到 ${to}`,
  sameText: '內容沒有變動。',
  emptyFile: '這是一個空白檔案。',
  noText: '這不是文字檔，無法比較。它的副本已儲存。',
  notKept: '這台裝置沒有儲存該檔案的副本，因此無法在這裡顯示變更。',

  brokenLinks: (count) => `${count} 個失效連結`,
  repair: (count) => `修復 ${count} 個連結`,
  linksComeBack: '指向已刪除檔案的連結，在檔案還原後即可使用。',
  nowAt: (path) => `現在位於 ${path}`,
  wasAt: (path) => `原先指向 ${path}`,

  history: '歷史',
  historyOf: (name) => `${name} 的歷史`,
  versions: (count) => `${count} 個版本`,
  firstSeen: '最初的版本',
  movedFrom: (path) => `從 ${path} 移來`,
  current: '這是目前的內容。',
  wholeSet: '查看整個變更集',
  noVersions: '沒有保留任何版本',
  noVersionsHint: '路由表排除的檔案不會保留副本。',
  findDeleted: '尋找已刪除的筆記',
  noneDeleted: '沒有符合的已刪除筆記。',
  unreviewed: '有變更，尚未檢閱',

  reallyChanged: '實際的變更',
  nothingChanged: '這台裝置沒有看到這項工作對儲存庫的任何變更。',
  leftOut: (count) => `說明中漏掉了 ${count} 個檔案`,
  andUndo: { reject: '拒絕並復原', rework: '退回並復原' },
};
