import type { Catalogue } from '../catalogue';
import { weekday } from './dates';
import { setup } from './setup';

const MODES: Readonly<Record<string, string>> = setup.modes;

export const overview: Catalogue['overview'] = {
  title: '簽核總覽',
  command: '開啟總覽',
  tabs: { boards: '看板', timeline: '時間軸', activity: '活動', routes: '路由' },
  timeline: {
    range: '時間範圍',
    ranges: { day: '24 小時', week: '7 天' },
    now: '現在',
    runs: (count) => `${count} 次執行`,
    missed: (count) => `錯過${count >= 100 ? '至少 100' : ` ${count}`} 次`,
    silent: '沒有動作的執行不會記入日誌',
    due: (time) => `應於 ${time} 執行`,
    knownFrom: (time) => `${time} 之前的執行未顯示。`,
  },
  activity: {
    caption: (days) => `最近 ${days} 天的日誌項目`,
    agent: '操作者',
    days: '每日',
    weekday,
    writes: '寫入',
    proposals: '提案',
    refusals: '被拒絕',
    last: '最近活動',
    empty: '本週還沒有任何日誌',
    emptyHint: '用 signoff install 連接 AI 代理後，這裡會統計它們的工作。',
  },
  routes: {
    caption: '誰可以寫到哪裡',
    route: '路由',
    rule: '代理',
    except: 'AGENTS.md 規定的例外',
    unlisted: '不在 AGENTS.md 分工表中的代理一律須先詢問。',
    notes: '筆記',
    findings: '問題',
    unrouted: '不屬於任何路由，代理須先詢問',
    folder: '資料夾',
    missing: '儲存庫中不存在',
    add: '新增路由',
    addFor: (folder) => `為 ${folder} 新增路由`,
    edit: (name) => `編輯路由 ${name}`,
    asJson: '以 JSON 編輯',
    name: '名稱',
    path: '資料夾或筆記',
    staleAfterDays: '筆記多少天後視為過時（選填）',
    remove: '刪除路由',
    removeHint: '其中的筆記留在原處，改由外層的路由（如果有）管理。',
    nameTaken: (name) => `已有路由「${name}」。`,
    badName: (name) =>
      `「${name}」不能當作路由名稱。請使用文字、數字、連字號和底線，且不能是路由表本身的鍵。`,
    systemName: (name) =>
      `名為「${name}」的路由用於指定 Vault Signoff 儲存本身檔案的位置，會佔用此資料夾。請換一個名稱。`,
    systemHint: 'Vault Signoff 依此路由儲存自己的檔案。如要移動，請重新命名所在資料夾，路由會隨之更新。',
    holdsHome: (folder) =>
      `紀錄和日誌位於 ${folder}，此路由必須指向那裡。如要移動，請重新命名該資料夾，路由會隨之更新。`,
    holdsRecords: (name, file, folder) =>
      `路由「${name}」下有 Vault Signoff 的檔案（如 ${file}），變更後將無法找到。請先把它們移到 ${folder}。`,
    namedInTable: (entry, agent, file) =>
      `${file} 中針對 ${agent} 的規則「${entry}」需要此路由，刪除後將失效。請先修改該儲存格。`,
    shadowsNever: (entry, agent, file) =>
      `${file} 禁止 ${agent} 寫入「${entry}」，新增後該規則將改指此路由。請換一個名稱。`,
    changedMeanwhile: (name) => `路由「${name}」在你開啟之後已被修改，因此未儲存。請重新開啟。`,
    matchesNothing: (path, meant) =>
      `儲存庫中沒有與 ${path} 符合的內容，此規則不會生效。${meant ? `是指 ${meant} 嗎？` : '請更正路徑，或先建立該資料夾或筆記。'}`,
    globGrantsNothing: (path) =>
      `${path} 這樣的萬用字元模式只能限制代理，此規則不會生效。請指定資料夾或筆記。`,
    notARoute: (path) => `${path} 不會被當作路由的路徑，因此未做變更。`,
    saved: (name, path, write) => `把路由「${name}」設為 ${path || '/'}，${MODES[write] ?? write}`,
    removed: (name) => `刪除了路由「${name}」`,
  },
  fileMenu: {
    whoChanged: '誰改過這篇筆記',
    whatMay: '代理在這裡能做什麼',
    everyAgent: '所有代理',
    otherAgents: '其他代理',
  },
};
