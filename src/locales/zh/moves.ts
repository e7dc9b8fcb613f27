import type { Catalogue } from '../catalogue';

export const moves: Catalogue['moves'] = {
  moved: (from, to, notes) =>
    `已把 ${from} 移到 ${to}${notes > 0 ? `，并更新了 ${notes} 篇笔记中的链接` : ''}`,
  summary: (from, to) => `把 ${from} 移到了 ${to}`,

  alreadyThere: (path) => `${path} 已经是这个名称和位置。`,
  intoItself: (folder) => `文件夹 ${folder} 不能移到它自己里面。`,
  wholeVault: '不能移动仓库本身。请指定其中的笔记或文件夹。',
  belowFile: (path) => `${path} 是文件，不能把内容移到它里面。`,
  otherType: (path, alternative) =>
    `移动不会改变 ${path} 的扩展名。如果那是名称的一部分，请使用“${alternative}”。`,

  isSymlink: (path) => `${path} 是符号链接，只有用户能移动。`,
  closed: (path, rule) => `不能从 ${path} 移出，也不能移入。${rule}`,
  controlFile: (path) => `智能体从 ${path} 获取规则或事实，因此不能通过移动来移走或生成它。`,
  namedByRule: (path) =>
    `规则或 Obsidian 的设置指向 ${path} 或其中的内容。请用户在 Obsidian 中移动，规则会随之更新。`,
  spelledOut: (path, namedIn) =>
    `${namedIn} 用路径提到了 ${path}，移动不会更新它。请先提议把那里改成链接，或询问用户。`,
  stillIndexing: 'Obsidian 仍在读取仓库，可能会漏掉链接。请稍后重试。',

  atEnd: (path, rule) => `${path}：${rule}`,
  leavesRule: (rule) => `它会离开“${rule}”，而规则禁止某些智能体写入那里。`,
  linkedFrom: (path, rule) => `${path} 中的链接必须随之修改，这需要批准。${rule}`,
  linkedFromExcluded: '一篇被排除的笔记中的链接必须随之修改，这需要批准。',

  destination: '移到',
  holds: (count) => `包含 ${count} 个文件`,
  relinks: (count) => `更新 ${count} 篇笔记中的链接`,
  linksFollowBack: (count) => `${count} 篇笔记中的链接会随之更新。`,
  more: (count) => `另有 ${count} 个`,
  touchesControlFile: (path) => `这会涉及 ${path}，智能体从中获取规则或事实。`,
  movesScript: '这会移动脚本。按路径运行它的程序将找不到它。',
};
