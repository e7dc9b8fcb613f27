import type { Catalogue } from '../catalogue';

export const setup: Catalogue['setup'] = {
  title: '設定此儲存庫',
  adopting: '這些路由來自你的資料夾。不會移動或覆寫任何檔案。',
  starting: '此儲存庫是空的，會先建立一套基本結構。',
  keeping: (path) => `你的路由表 ${path} 保持不變。`,
  answering: (path) =>
    `你的路由表 ${path} 沒有說明代理可以如何寫入，所以它們事事都要先問。初始設定會補上這一點，以及下面列出而它還沒有的路由。`,
  unanswered: (path) =>
    `${path} 沒有說明代理可以如何寫入，因此每項變更都需要核准。可以在 Obsidian 中執行「設定此儲存庫」，或在終端機執行 signoff init 來另行選擇。`,
  layout: '結構',
  presets: { numbered: '有編號的工作與研究資料夾', assistant: '個人助理', wiki: '由代理維護的知識庫' },
  question: '當代理想修改筆記時',
  agentsWrite: '直接寫入，我可以復原',
  agentsWriteDetail: '它們可以編輯內容資料夾、在每日筆記附加內容、新增原始資料。',
  askFirst: '先問我',
  askFirstDetail: '每條路由都要求它們在修改筆記前先詢問。',
  honesty: '能使用終端機的代理會被告知規則，但可以繞過。無論它改了什麼，你事後都能看到，並且可以復原。',
  routes: (count) => `${count} 條路由`,
  daysInRoot: '儲存庫根目錄中的日記',
  wholeVault: '儲存庫根目錄',
  modes: { free: '可編輯', append: '可附加', create: '可新增', propose: '須詢問', none: '禁止寫入' },
  staleAfter: (days) => `${days} 天後視為過時`,
  files: '檔案',
  onFirstUse: '首次用到時建立',
  changes: { create: '新增', folder: '新增資料夾', extend: '補充內容' },
  upToDate: '此儲存庫已設定完成，不需變更。',
  confirm: '開始設定',
  done: '儲存庫已設定完成。代理下次啟動時會讀到規則。',
  connect: {
    name: '連接你的 AI 代理',
    desc: '需要另行安裝 signoff 命令。在執行代理的電腦上，於儲存庫資料夾的終端機中執行此命令。它會設定找到的 Hermes、Claude、Codex、Gemini、OpenCode 和 Cursor。',
  },
  keptMap: (path) => `${path} 已存在，保持不變。要改規則，請使用「路由」分頁，或編輯該檔案。`,
  dailyFolderGone: (folder, routed) =>
    `「每日筆記」外掛設定的資料夾是「${folder}」，而 daily 路由是「${routed}」。請把該設定也指向那裡。`,
  pointDailyNotes: (folder) =>
    `請把 Obsidian 的「每日筆記」設定指向「${folder}」，這樣你和代理用的是同一篇筆記。`,
  noRole: (agent, path) =>
    `${path} 的表格沒有給 ${agent} 角色，因此它不能規劃、執行或審核任務。如有需要，請在角色一欄填入 coordinator、planner、executor 或 reviewer。`,
  hermesDrops: (path, line, words) =>
    `Hermes 可能忽略整個 ${path}：它的掃描器不信任第 ${line} 行的「${words}」。請換一種說法。`,
  hermesDropsInvisible: (path, line, character) =>
    `Hermes 可能忽略整個 ${path}：第 ${line} 行有不可見字元 ${character}，組合式表情符號和貼上的文字常含有這種字元。`,
  hermesDropsBom: (path) =>
    `${path} 以位元組順序標記開頭，Hermes 可能忽略整個檔案。請另存為不含 BOM 的 UTF-8。`,
  codexCuts: (path) => `Codex 只讀取 ${path} 的前 32 KB。請把細節移到其他筆記。`,
  hermesCuts: (path) => `${path} 超過 20,000 個字元，Hermes 可能截去中間部分。`,
  shadowed: (name, path) => `有些代理讀取的是 ${name} 而不是 ${path}，因而看不到這些規則。`,
  onlyClaude: (path) => `Codex 不讀取 ${path}。如果你使用它，請把檔案改名為 AGENTS.md。`,
};
