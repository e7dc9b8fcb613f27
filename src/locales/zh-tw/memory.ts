import type { Catalogue } from '../catalogue';

const store = (name: string) => (name === 'hot_memory' ? '熱記憶' : name);

export const memory: Catalogue['memory'] = {
  known: (path) => `${path} 中已有，不再重複記錄。`,
  newNote: '新筆記：',
  unlinked: '未能從今天的每日筆記連結到它，請從別的筆記連結。',
  noRoom: (limit) => `熱記憶的 ${limit} 個字元放不下這則經驗，因此改記到那篇筆記。可以轉存舊項目來釋出空間。`,
  full: (name, percent, oldest) =>
    `${store(name)}已用 ${percent}%。請把項目轉存到長期筆記。${oldest.length > 0 ? `最久未變的：${oldest.join('、')}。` : ''}`,
  entry: (text, id) => `「${text}」（${id}）`,
  noEntries: (name, ids) => `${store(name)}中沒有項目 ${ids.join('、')}。項目被編輯後 id 會變，請重新列出。`,
  notLiving: (path) => `項目須轉存到熱記憶以外的筆記，${path} 不符合。`,
  swallowed: (path) => `${path} 的結尾是未結束的程式碼區塊，會遮住這些項目。請先結束。`,
  lastCopy: (path) => `${path} 存有某個已轉存項目的唯一一份，因此未復原。`,
  onlyCopied: 'Hermes 可能已刪除它自己的那一份。',
  promoting: (count, from) => `從 ${from} 轉存 ${count} 個項目`,
  promoted: (count, path) => `已把 ${count} 個項目移到 ${path}。`,
  leaves: (from) => `此筆記原樣收下某個項目後，該項目才會從 ${from} 移除。`,
  title: '記憶',
  store,
  usage: (used, limit) => `${used} / ${limit} 個字元`,
  promote: '轉存項目',
  confirmPromote: (count) => `轉存 ${count} 個項目`,
  to: '轉存到的筆記或路由',
  remember: '記住',
  text: '要記住什麼',
  kind: '類別',
  kinds: {
    inbox: '未分類，放入收件匣',
    event: '事件，記入今天的每日筆記',
    error: '錯誤及解決方法',
    lesson: '經驗，給所有代理',
    fact: '事實',
    procedure: '流程，存為技能',
  },
  goesTo: (path) => `將寫入 ${path}`,
  entryTitle: '標題（選填）',
};
