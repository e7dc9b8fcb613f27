import type { Catalogue } from '../catalogue';

export const plugin: Catalogue['plugin'] = {
  name: '簽核',
  ribbon: '開啟簽核面板',
  commands: {
    openDashboard: '開啟面板',
    setUp: '設定此儲存庫',
    openChanges: '顯示變更',
    openJobs: '顯示任務',
    openSchedules: '顯示排程',
    showHistory: '顯示這篇筆記的歷史',
    restoreDeleted: '還原已刪除的筆記',
    newJob: '新增任務',
    reviewNext: '審核下一項',
    reviewCurrent: '審核目前筆記',
    checkHealth: '健康檢查',
    addLogEntry: '新增日誌',
    goToRoute: '前往路由',
    openDaily: '開啟今天的每日筆記',
    pause: '暫停所有代理',
    resume: '解除代理的暫停',
  },
  settings: {
    showStatusBar: { name: '在狀態列顯示數量', desc: '只在有待辦事項時顯示。' },
    announceArrivals: { name: '提示新事項', desc: '有新的待辦事項時顯示簡短通知。' },
    markUnreviewed: { name: '標出未檢閱的變更', desc: '在編輯器的邊欄標出代理或其他程式變更過的行。' },
    takeInDrops: {
      name: '收錄代理放入的檔案',
      desc: '任務或交接檔案一到就為它產生筆記。關閉時以及在手機上，筆記在你第一次做決定時產生。',
    },
    snoozeDays: { name: '延後天數', desc: '被延後的問題多少天後再顯示。' },
    wholeDays: '請輸入 1 到 3650 之間的整數。',
    schedules: '排程',
    importHermes: {
      name: '從這台電腦上的 Hermes 匯入',
      desc: '每三分鐘從儲存庫之外讀取它的任務和執行狀況，並存成筆記。不會變更 Hermes 的任何內容。',
    },
    hermesHome: { name: 'Hermes 資料夾', desc: '留空則使用預設位置，如 ~/.hermes。' },
    rules: '代理的規則',
    setUp: { name: '設定此儲存庫', desc: '建議路由，並在 AGENTS.md 中告知代理。' },
    routeMap: {
      name: '編輯路由表',
      desc: '代理可寫入的位置、時區，以及哪些事須經核准。signoff 命令讀取同一個檔案。',
    },
  },
};
