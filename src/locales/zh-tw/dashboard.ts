import type { Catalogue } from '../catalogue';
import { number } from '../number';
import { day } from './dates';

const TASKS = {
  reading: '正在讀取筆記',
  records: '正在讀取紀錄',
  log: '正在讀取日誌',
  checking: '正在檢查筆記',
  comparing: '正在比對檔案',
  copying: '正在為每個檔案儲存副本',
  undoing: '正在還原檔案',
  rolling: '正在彙整提案',
  archiving: '正在封存紀錄',
};

export const dashboard: Catalogue['dashboard'] = {
  number,
  loading: '正在讀取儲存庫…',
  readingLog: '正在讀取日誌…',
  needsYou: (count) => (count === 0 ? '沒有待辦事項' : `${number(count)} 項待你處理`),
  tabs: { inbox: '待辦', changes: '變更', jobs: '任務', schedules: '排程', health: '健檢', log: '日誌' },
  progress: (task, done, total) => `${TASKS[task]}：${number(done)} / ${number(total)}`,
  showMore: (next, hidden) =>
    `再顯示 ${number(next)} 項${next === hidden ? '' : `（還有 ${number(hidden)} 項）`}`,
  age(minutes) {
    if (minutes < 1) return '剛剛';
    if (minutes < 60) return `${minutes} 分鐘`;
    return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} 小時` : `${Math.floor(minutes / (24 * 60))} 天`;
  },
  paused: {
    title: '代理已暫停',
    hint: (by, reason) =>
      `已要求它們停止，signoff 命令也會拒絕它們的寫入。${by ? `由 ${by} 暫停${reason ? `：${reason}` : '。'}` : ''}`,
    resume: '解除暫停',
    resumed: '代理可以繼續工作了。',
  },
  inbox: {
    empty: '一切正常',
    emptyHint: 'AI 代理做了有風險的事、請求核准或交接工作時，會顯示在這裡。',
    agentsBlocked: '代理無法寫入',
    mapMissing: '這台裝置上沒有路由表',
    stillReadable: '在此之前，你仍可查看紀錄和日誌，但不能做決定。',
    openFile: (name) => `開啟 ${name}`,
    notSetUp: '為 AI 代理訂定規則',
    notSetUpHint: '初始設定會依據現有資料夾建議代理可以寫入的位置，不會移動或覆寫任何檔案。',
    firstFindings: '儲存庫現況',
    arrived: (agent, title, more) => `${agent} 需要你處理：${title}${more > 0 ? `，另有 ${more} 項` : ''}`,
    unreadable: '無法讀取',
    today: (activity) =>
      `今日日誌：${activity.map(({ agent, entries }) => `${agent} ${number(entries)} 筆`).join('，')}`,
  },
  jobs: {
    empty: '還沒有任務或交接',
    emptyHint: '代理用 signoff 命令送出，或依 AGENTS.md 的說明放入檔案。你也可以自己寫一個任務。',
    openJobs: '任務',
    openHandoffs: '交接',
    openProposals: '提案',
    finished: '已結束',
    left: '未收錄的檔案',
    leftBecause: {
      earlier: '設定此資料夾之前它就在這裡。',
      repeat: '它與先前的檔案內容相同，沒有新的請求。',
      'record-gone': '它曾被收錄，但對應的筆記已移動、刪除或尚未同步。',
      'own-note': '它被視為你自己的檔案，例如說明或範本。',
      unrecognized: '它看起來不是任務或交接。交接應有「已完成」「下一步」之類的標題。',
      'other-format': '只讀取 .md 和 .json 檔案。另存為其中一種即可收錄。',
      old: '這是超過兩週前的不完整交接。',
      misplaced: '它是另一類紀錄，只有放在那一類的資料夾裡才算數。',
    },
    leave: '不收錄',
    leaveAll: (count) => `這 ${number(count)} 個檔案都不收錄`,
    takeIn: '收錄',
  },
  health: {
    checking: '正在檢查筆記…',
    stillIndexing: 'Obsidian 仍在建立索引，暫不顯示孤立筆記。',
    empty: '沒有發現問題',
    emptyHint: (notes) => `已檢查 ${number(notes)} 篇筆記的失效連結、過時內容和孤立筆記。`,
    filter: '篩選問題',
    total: (findings, notes) => `${number(notes)} 篇筆記中有 ${number(findings)} 個問題`,
    matching: (shown, total) => `${number(total)} 個問題中的 ${number(shown)} 個`,
    scanForSecrets: '掃描全部筆記中的機密和行號',
    onlyMinor: '沒有需要處理的問題',
    fresh: '上次查看後的新問題',
    minor: '次要問題',
    causedBy: (author, when) => `起因是這次變更：${author} · ${when}`,
    inFiles: (findings, files) => `${number(files)} 個檔案中有 ${number(findings)} 處`,
    showEach: '逐項顯示',
    hideEach: '收合',
    clearTargets: '有些失效連結的目標很明確。若要復原修復，請在「變更」分頁勾選「包含我的」。',
    dismissed: '已延後與已忽略',
    nextSteps: '下一步',
    open: '開啟',
    openOther: (name) => `開啟 ${name}`,
    openOriginal: '開啟原始檔',
    stillValid: '仍然有效',
    archive: '封存…',
    repoint: '把路由指向那裡',
    snooze: (days) => `${days} 天後再提醒`,
    ignore: '忽略',
    showAgain: '重新顯示',
    snoozedUntil: (until) => `延後到 ${day(until)}`,
    ignored: '已忽略',
  },
};
