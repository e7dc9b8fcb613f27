import type { Catalogue } from '../catalogue';

const ACTIONS: Readonly<Record<string, string>> = {
  read_files: '讀取檔案',
  read_logs: '讀取日誌',
  run_tests: '執行測試',
  summarize: '摘要',
  write_files: '寫入檔案',
  write_report: '撰寫報告',
  edit_config: '修改設定',
  deploy: '部署',
  delete_files: '刪除檔案',
  modify_database: '修改資料庫',
  send_notification: '傳送通知',
  change_permissions: '變更權限',
  payment: '付款',
  trade: '交易',
  withdraw: '提款',
  manage_keys: '管理金鑰',
  account: '帳戶操作',
  kyc: '身分驗證',
};

export const dialogs: Catalogue['dialogs'] = {
  cancel: '取消',
  close: '關閉',
  unsaved: { title: '放棄已輸入的內容？', discard: '放棄', keep: '繼續編輯' },
  newJob: {
    title: '新增任務',
    intent: '要做什麼？',
    actions: { low: '代理可以', medium: '中風險', high: '高風險' },
    action: (action) => ACTIONS[action] ?? action,
    workspace: '位置（資料夾，選填）',
    hint: '任務會先存為草稿，由代理擬定計畫。你也可以直接核准。',
    confirm: '建立任務',
  },
  logEntry: {
    title: '新增日誌',
    text: '發生了什麼事？',
    about: (path) => `關於 ${path}`,
    confirm: '新增',
    done: '已記入日誌。',
  },
  archive: {
    title: (name) => `封存 ${name}？`,
    explanation: (path, folder) => `${path} 將移入 ${folder}。指向它的連結仍然有效，也可在「日誌」分頁還原。`,
    noRoute: '此儲存庫沒有封存路由。請先設定儲存庫，或在路由表中新增「archive」。',
    confirm: '封存',
    done: (path) => `已封存為 ${path}`,
  },
  json: { confirm: '儲存' },
  routes: {
    pickRoute: '前往路由',
    option: (name, path) => `${name}：${path || '/'}`,
    pickNote: (route) => `開啟 ${route} 中的筆記`,
    none: '此儲存庫還沒有路由。請先執行「設定此儲存庫」。',
    emptyRoute: (path) => `${path} 沒有筆記。`,
  },
};
