import type { Catalogue } from '../catalogue';

export const moves: Catalogue['moves'] = {
  moved: (from, to, notes) =>
    `已把 ${from} 移到 ${to}${notes > 0 ? `，並更新了 ${notes} 篇筆記中的連結` : ''}`,
  summary: (from, to) => `把 ${from} 移到了 ${to}`,

  alreadyThere: (path) => `${path} 已經是這個名稱和位置。`,
  intoItself: (folder) => `資料夾 ${folder} 不能移到它自己裡面。`,
  wholeVault: '不能移動儲存庫本身。請指定其中的筆記或資料夾。',
  belowFile: (path) => `${path} 是檔案，不能把內容移到它裡面。`,
  otherType: (path, alternative) =>
    `移動不會改變 ${path} 的副檔名。如果那是名稱的一部分，請使用「${alternative}」。`,

  isSymlink: (path) => `${path} 是符號連結，只有使用者能移動。`,
  closed: (path, rule) => `不能從 ${path} 移出，也不能移入。${rule}`,
  controlFile: (path) => `代理從 ${path} 取得規則或事實，因此不能透過移動來移走或產生它。`,
  namedByRule: (path) =>
    `規則或 Obsidian 的設定指向 ${path} 或其中的內容。請使用者在 Obsidian 中移動，規則會隨之更新。`,
  spelledOut: (path, namedIn) =>
    `${namedIn} 用路徑提到了 ${path}，移動不會更新它。請先提案把那裡改成連結，或詢問使用者。`,
  stillIndexing: 'Obsidian 仍在讀取儲存庫，可能會漏掉連結。請稍後再試。',

  atEnd: (path, rule) => `${path}：${rule}`,
  leavesRule: (rule) => `它會離開「${rule}」，而規則禁止某些代理寫入那裡。`,
  linkedFrom: (path, rule) => `${path} 中的連結必須隨之修改，這需要核准。${rule}`,
  linkedFromExcluded: '一篇被排除的筆記中的連結必須隨之修改，這需要核准。',

  destination: '移到',
  holds: (count) => `包含 ${count} 個檔案`,
  relinks: (count) => `更新 ${count} 篇筆記中的連結`,
  linksFollowBack: (count) => `${count} 篇筆記中的連結會隨之更新。`,
  more: (count) => `另有 ${count} 個`,
  touchesControlFile: (path) => `這會涉及 ${path}，代理從中取得規則或事實。`,
  movesScript: '這會移動指令碼。依路徑執行它的程式將找不到它。',
};
