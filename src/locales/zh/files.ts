import type { Catalogue } from '../catalogue';

export const files: Catalogue['files'] = {
  missing: (path) => `${path} 不存在。`,
  vaultGone: (folder) =>
    `仓库文件夹 ${folder} 不见了。如果它被重命名或移动，请指定新位置，并重新运行 signoff install。`,
  folderUnreadable: (path) => `无法打开文件夹 ${path}，因此其中的内容都未检查。`,
  taken: (path) => `${path} 已存在。`,
  notUtf8: (path) => `${path} 不是 UTF-8 文本，因此未作改动。请另存为 UTF-8 后重试。`,
  tooLarge: (path, megabytes) => `${path} 大于 ${megabytes} MB，因此未读取。请拆分它，或将它移出仓库。`,
  failed: (path, cause) => `无法使用 ${path}：${cause}`,
  diskFull: (path, code) => `磁盘已满（${code}），无法写入 ${path}。请腾出空间后重试。`,
  readOnlyDisk: (path, code) => `磁盘为只读（${code}），无法写入 ${path}。`,
  inUse: (path, code) => `${path} 正被其他程序占用，或你没有相应权限（${code}）。请在该程序中关闭后重试。`,
  readOnly: (path) => `${path} 是只读文件，因此未作改动。`,
  readOnlyFolder: (path) => `${path} 所在的文件夹为只读，因此未写入。`,
  cutShort: (path, cause) => `${cause}${path} 被截断，且未能还原。请用“文件恢复”找回。`,
  overwritten: (path) => `另一个程序同时保存了 ${path}，这次修改没有留下。请重试。`,
  notChanged: (path, cause) => `${path} 未被修改。${cause}`,
  unfinished: (path, cause) => `${path} 已修改，但后续的一步失败了，会在下一次修改时重试。${cause}`,
  hidden: (path) => `${path} 位于 Obsidian 看不到的文件夹中。请把路由改到可见的文件夹。`,
  changedSinceOpened: (path) => `你打开之后 ${path} 有变化。请先复制你的文本，再重新打开。`,
  linkedOutside: (path) => `${path} 链接到仓库之外，因此不会写入。`,
  outside: (path) => `${path} 是绝对路径，或超出了仓库。请使用从仓库根目录开始、不含“..”的路径。`,
  changedMeanwhile: (path) => `写入期间 ${path} 有变化。没有内容丢失，请重试。`,
  busy: '另一个 signoff 命令仍在写入此仓库。请稍后重试。',
};
