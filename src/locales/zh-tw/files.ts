import type { Catalogue } from '../catalogue';

export const files: Catalogue['files'] = {
  missing: (path) => `${path} 不存在。`,
  vaultGone: (folder) =>
    `儲存庫資料夾 ${folder} 不見了。如果它被重新命名或移動，請指定新位置，並重新執行 signoff install。`,
  folderUnreadable: (path) => `無法開啟資料夾 ${path}，因此其中的內容都未檢查。`,
  taken: (path) => `${path} 已存在。`,
  notUtf8: (path) => `${path} 不是 UTF-8 文字，因此未做變更。請另存為 UTF-8 後再試。`,
  tooLarge: (path, megabytes) => `${path} 大於 ${megabytes} MB，因此未讀取。請分割檔案，或將它移出儲存庫。`,
  failed: (path, cause) => `無法使用 ${path}：${cause}`,
  diskFull: (path, code) => `磁碟已滿（${code}），無法寫入 ${path}。請釋出空間後再試。`,
  readOnlyDisk: (path, code) => `磁碟為唯讀（${code}），無法寫入 ${path}。`,
  inUse: (path, code) =>
    `${path} 正由其他程式使用，或你沒有相應權限（${code}）。請在該程式中關閉後再試一次。`,
  readOnly: (path) => `${path} 是唯讀檔案，因此未做變更。`,
  readOnlyFolder: (path) => `${path} 所在的資料夾為唯讀，因此未寫入。`,
  cutShort: (path, cause) => `${cause}${path} 被截斷，且未能還原。請用「檔案還原」找回。`,
  overwritten: (path) => `另一個程式同時儲存了 ${path}，這次修改沒有留下。請重試。`,
  notChanged: (path, cause) => `${path} 未被修改。${cause}`,
  unfinished: (path, cause) => `${path} 已修改，但後續的一步失敗了，會在下一次修改時重試。${cause}`,
  hidden: (path) => `${path} 位於 Obsidian 看不到的資料夾中。請把路由改到可見的資料夾。`,
  changedSinceOpened: (path) => `你開啟之後 ${path} 有變動。請先複製你的文字，再重新開啟。`,
  linkedOutside: (path) => `${path} 連結到儲存庫之外，因此不會寫入。`,
  outside: (path) => `${path} 是絕對路徑，或超出了儲存庫。請使用從儲存庫根目錄開始、不含「..」的路徑。`,
  changedMeanwhile: (path) => `寫入期間 ${path} 有變動。沒有內容遺失，請重試。`,
  busy: '另一個 signoff 命令仍在寫入此儲存庫。請稍後再試。',
};
