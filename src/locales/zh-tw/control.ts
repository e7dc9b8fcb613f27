import type { Catalogue } from '../catalogue';

export const control: Catalogue['control'] = {
  newerMap: (version) => `這是第 ${version} 版的路由表。請更新 Vault Signoff 後再使用。`,
  severalMaps: (paths) =>
    `此儲存庫有多份路由表：${paths.join('、')}。請在 AGENTS.md 的 route_map 屬性中指定一份。`,
  mapMissing: (source, path) =>
    `${source} 指定的路由表 ${path} 不在這裡。如果使用 Obsidian Sync，請在每台裝置上開啟「同步其餘類型」（Sync all other types）。否則請還原該檔案，或更正、刪除 route_map。`,
  mapOutOfReach: (source, path) =>
    `${source} 指定的路由表 ${path} 位於 Obsidian 看不到的地方。請把它放在儲存庫的可見資料夾中。`,
  mapGone: (list) =>
    `此儲存庫已經設定過，但路由表不在這裡。如果使用 Obsidian Sync，請在每台裝置上開啟「同步其餘類型」（Sync all other types）。否則請還原 routes.json；如要重新設定，請刪除 ${list}。`,
  keyTwice: (key) => `「${key}」出現了兩次且值不同，只有最後一個會生效。請刪除其中一個。`,
  prohibitions: {
    exclude: (text) => `排除項目「${text}」`,
    route: (name) => `禁止代理寫入的路由「${name}」`,
    never: (text) => `禁止項目「${text}」`,
  },
  matchesNothing: (rule) => `${rule}沒有符合任何資料夾或筆記，因此沒有保護效果。`,
  placeLost: (rule, file) =>
    `${rule}保護的位置已不在原處，可能已改名並失去保護，因此已停止所有代理。請在 ${file} 中更正或刪除這條規則，或在「待辦」或 signoff review 中選擇「保留規則」。`,
  editRule: '編輯規則',
  keepRule: '保留規則',
  ruleGone: '這條規則已不存在。',
  rulesFollowed: (from, to) => `已把 ${from} 的規則移到 ${to}`,
  homeMoved: (old, found) =>
    `路由「signoff」指向 ${old}，但紀錄和日誌位於 ${found}，並將繼續儲存在那裡。請把路由指向那裡，或移動該資料夾。`,
  writesRefused: (problem) => `未寫入任何內容；修正之前代理無法寫入。${problem}`,
  paused: (reason) =>
    `代理已暫停${reason ? `（${reason}）` : ''}：使用者解除暫停之前不能寫入或開始工作，但仍可讀取、回報和寫日誌。`,
  pauseIntro: '代理已暫停。可在面板中解除暫停，或執行 `signoff resume`；刪除此筆記不會解除暫停。',
  personOnly: '這項決定只能由使用者做出。請使用者在 Obsidian 中，或在未設定代理名稱的終端機中操作。',
  noSuchRoute: (name, known) =>
    `沒有路由「${name}」。${known.length > 0 ? `現有路由：${known.join('、')}。` : '此儲存庫還沒有路由。'}`,
  routeIsNote: (name, path) => `路由「${name}」是筆記 ${path}，其下沒有內容。`,
};
