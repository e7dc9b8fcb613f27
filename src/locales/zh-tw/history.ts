import type { Catalogue } from '../catalogue';

const named = ({ name, count }: { name: string; count: number }, noun = '篇筆記') =>
  count === 1 ? ` ${name}` : ` ${count} ${noun}`;
const FILES = '個檔案';
const KINDS = { created: '新增', edited: '編輯', moved: '移動', deleted: '刪除' };

export const history: Catalogue['history'] = {
  newerFormat: '.signoff 中的歷史由更新的版本寫入。請更新 Vault Signoff。',
  damaged: '這部分的歷史已遺失或損毀，有些較早的版本找不回來了。',
  noSuchSet: (id) => `沒有變更集「${id}」。它可能已過期，或只存在於另一台裝置上。`,
  notInSet: (path, id) => `變更集 ${id} 沒有變更 ${path}。`,
  noVersions: (path) => `歷史中沒有 ${path} 的任何版本。`,
  noSuchVersion: (path, hash) => `「${hash}」無法對應到 ${path} 的單一版本。請查看 signoff history。`,
  notKept: (path) => `這台裝置沒有 ${path} 該版本的副本。`,
  wouldLose: (path) => `${path} 太大，無法儲存副本，因此沒有取代它。`,
  noHunks: (path) => `${path} 只能整個復原。`,
  hunksOfOne: '請指定一個檔案，再選擇要復原的片段。',
  grew: '你查看之後又有新的變更，因此沒有做出決定。請再看一次。',
  collides: (paths) =>
    `${paths[0]} ${paths.length > 1 ? `等 ${paths.length} 個檔案` : ''}的同一處後來又被變更，因此未復原。請選擇保留後來的還是先前的內容。`,
  notSurelyYours: (id) => `代理只能復原確定是自己做的變更，而變更集 ${id} 不是。請使用者來復原。`,

  counts: (counts) =>
    Object.entries(KINDS)
      .flatMap(([kind, word]) => (counts[kind] ? `${word} ${counts[kind]} 個檔案` : []))
      .join('，'),
  kept: (count) => `保留了對 ${count} 個檔案的變更`,
  repaired: (count) => `修復了 ${count} 個連結`,
  nothingToRepair: '這些連結都已不需要修復。',
  restored: (name) => `還原了 ${name} 的一個版本`,
  undid: (by, count) =>
    `復原了${by === undefined ? '外部' : by === 'person' ? '你' : ` ${by} `}對 ${count} 個檔案的變更`,

  concerns: {
    rule: {
      control: (about) => `變更了${named(about, FILES)}，代理從中讀取規則`,
      none: (about) => `變更了${named(about, FILES)}，代理不能寫入此處`,
      propose: (about) => `未經你核准變更了${named(about, FILES)}`,
      create: (about) => `變更了${named(about, FILES)}，此處的檔案應保持原樣`,
      append: (about) => `變更了${named(about, FILES)}，代理在此處只能附加`,
      paused: (about) => `在代理暫停期間變更了${named(about, FILES)}`,
      stray: (about) => `變更了${named(about, FILES)}，超出其排程允許的範圍`,
    },
    deleted: (about) => `刪除了${named(about, FILES)}`,
    shrunk: (about) => `刪去了大部分內容：${named(about).trim()}`,
    lostLines: (name, lost, lines) => `${name} 的 ${lines} 行中少了 ${lost} 行`,
    damaged: (about) => `弄壞了${named(about)}`,
    secret: (about) => `把機密寫進了${named(about, FILES)}`,
    code: (about) => `把外掛會執行的程式碼加進了${named(about, FILES)}`,
    links: (count) => `使 ${count} 個連結失效`,
  },

  outside: 'Obsidian 之外',
  files: (count) => `${count} 個檔案`,
  keep: '保留',
  undoAll: '全部復原',
  undoTitle: (count) => `復原對 ${count} 個檔案的變更？`,
  undone: (count) => `已復原對 ${count} 個檔案的變更。`,
  skipped: (count) => `有 ${count} 個檔案未能還原。`,
  nothingHere: '（無內容）',
  staysAsItIs: '這樣選擇，檔案維持不變。',
  thenChanges: '這樣選擇，檔案會改成：',
  keepLater: '保留後來的編輯',
  keepEarlier: '回到先前的內容',
  moreFiles: (count) => `另有 ${count} 個檔案`,
};
