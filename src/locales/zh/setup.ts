import type { Catalogue } from '../catalogue';

export const setup: Catalogue['setup'] = {
  title: '初始化此仓库',
  adopting: '这些路由来自你的文件夹。不会移动或覆盖任何文件。',
  starting: '此仓库是空的，将获得一套初始结构。',
  keeping: (path) => `你的路由表 ${path} 保持不变。`,
  answering: (path) =>
    `你的路由表 ${path} 没有说明智能体可以怎样写入，所以它们事事都要先问。初始化会补上这一点，以及下面列出而它还没有的路由。`,
  unanswered: (path) =>
    `${path} 没有说明智能体可以怎样写入，因此每项改动都需要批准。可以在 Obsidian 中运行“初始化此仓库”，或在终端运行 signoff init 来另作选择。`,
  layout: '结构',
  presets: { numbered: '带编号的工作与研究文件夹', assistant: '个人助理', wiki: '由智能体维护的知识库' },
  question: '当智能体想修改笔记时',
  agentsWrite: '直接写入，我可以撤销',
  agentsWriteDetail: '它们可以编辑内容文件夹、向日记追加内容、添加原始资料。',
  askFirst: '先问我',
  askFirstDetail: '每条路由都要求它们在修改笔记前先询问。',
  honesty: '能使用终端的智能体会被告知规则，但可以绕过。无论它改了什么，你事后都能看到，并且可以撤销。',
  routes: (count) => `${count} 条路由`,
  daysInRoot: '仓库根目录中的日记',
  wholeVault: '仓库根目录',
  modes: { free: '可编辑', append: '可追加', create: '可新建', propose: '须询问', none: '禁止写入' },
  staleAfter: (days) => `${days} 天后视为过时`,
  files: '文件',
  onFirstUse: '首次用到时创建',
  changes: { create: '新建', folder: '新建文件夹', extend: '补充内容' },
  upToDate: '此仓库已初始化，无需改动。',
  confirm: '初始化',
  done: '仓库已初始化。智能体下次启动时会读到规则。',
  connect: {
    name: '连接你的智能体',
    desc: '需要另行安装 signoff 命令。在运行智能体的电脑上，于仓库文件夹的终端中运行此命令。它会配置找到的 Hermes、Claude、Codex、Gemini、OpenCode 和 Cursor。',
  },
  keptMap: (path) => `${path} 已存在，保持不变。要改规则，请使用“路由”页，或编辑该文件。`,
  dailyFolderGone: (folder, routed) =>
    `“日记”插件设定的文件夹是“${folder}”，而 daily 路由是“${routed}”。请把该设置也指向那里。`,
  pointDailyNotes: (folder) => `请把 Obsidian 的“日记”设置指向“${folder}”，这样你和智能体用的是同一篇笔记。`,
  noRole: (agent, path) =>
    `${path} 的表格没有给 ${agent} 角色，因此它不能规划、执行或审核任务。如有需要，请在角色一栏填入 coordinator、planner、executor 或 reviewer。`,
  hermesDrops: (path, line, words) =>
    `Hermes 可能忽略整个 ${path}：它的扫描器不信任第 ${line} 行的“${words}”。请换一种说法。`,
  hermesDropsInvisible: (path, line, character) =>
    `Hermes 可能忽略整个 ${path}：第 ${line} 行有不可见字符 ${character}，组合表情和粘贴的文本常带有它。`,
  hermesDropsBom: (path) =>
    `${path} 以字节顺序标记开头，Hermes 可能忽略整个文件。请另存为不带 BOM 的 UTF-8。`,
  codexCuts: (path) => `Codex 只读取 ${path} 的前 32 KB。请把细节移到其他笔记。`,
  hermesCuts: (path) => `${path} 超过 20,000 个字符，Hermes 可能截去中间部分。`,
  shadowed: (name, path) => `有些智能体读取的是 ${name} 而不是 ${path}，因而看不到这些规则。`,
  onlyClaude: (path) => `Codex 不读取 ${path}。如果你使用它，请把文件改名为 AGENTS.md。`,
};
