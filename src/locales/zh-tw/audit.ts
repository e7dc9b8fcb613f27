import type { Catalogue } from '../catalogue';

const DONE = { created: '被建立', changed: '被修改', moved: '被移動', deleted: '被刪除' };
const RULES = {
  append: '代理只能在其中附加內容。',
  create: '檔案建立後，代理就不能再修改。',
  propose: '代理在此處只能提出修改提案。',
  paused: '當時代理已暫停。',
  none: '代理不能寫入此處。',
  control: '代理從此檔案讀取規則，只能提出修改提案。',
};

export const audit: Catalogue['audit'] = {
  protectedChange: (kind, guard) =>
    `${kind === 'changed' && guard === 'append' ? '原有內容被變更' : `檔案${DONE[kind]}`}，但日誌和 Obsidian 中都找不到對應的編輯。${RULES[guard]}`,
  unloggedWrite: (kind, schedule, isStray) =>
    `在 ${schedule} 執行期間${DONE[kind]}，沒有日誌紀錄${isStray ? '，且不在其寫入範圍內' : ''}。`,
  changedAgain: (path) => `${path} 之後又有變動，請再看一次。`,
  strayFile: (canMove) =>
    `不屬於任何路由的指令碼或匯出檔案，也沒有筆記連結到它。${canMove ? '' : '可新增「scratch」路由來存放這類檔案。'}`,
  moveToScratch: '移到暫存區',
  move: '移動',
  moveHint: (from, to) => `${from} 將移到 ${to}。依原路徑呼叫它的程式將找不到它。可在「日誌」分頁復原。`,
  moved: (name) => `已將 ${name} 移到暫存區`,
  notStray: (path) => `${path} 不是散落檔案，或路由表中沒有「scratch」資料夾。`,
};
