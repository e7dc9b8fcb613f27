import type { Catalogue } from '../catalogue';

const NAME_FAULTS = {
  characters: '含有 Windows 或 Android 不允许的字符',
  ending: '以句点或空格结尾，Windows 会将其去掉',
  device: '是 Windows 的保留名称',
  length: '的名称超过 255 字节',
};

const SUMMARIES = {
  create: '创建了笔记',
  append: '追加了内容',
  replace: '重写了笔记',
  edit: '编辑了笔记',
  property: '设置了属性',
};

export const changes: Catalogue['changes'] = {
  written: (path, isNew) => `已写入：${path}${isNew ? '（新笔记）' : ''}`,
  needsApproval: (path, rule) => `${path} 未被修改。${rule}`,
  isLink: (path) => `${path} 是链接。请写入笔记的路径，读取该链接即可得到。`,
  meantAnother: (path, meant) => `没有 ${path}，但有 ${meant}。请写入后者，或用 create 模式新建笔记。`,
  unchanged: (path) => `${path} 已是这样，未作改动。`,
  summary: (mode, where) => (where ? `${SUMMARIES[mode]}：${where}` : SUMMARIES[mode]),
  refused: (path, rule) => `不能写入 ${path}，也不能提议修改。${rule}`,
  isFolder: (path) => `${path || '仓库根目录'} 是文件夹。请指定其中的笔记，如 route:Note.md。`,
  badName: (path, fault, alternative) =>
    `“${path}”${NAME_FAULTS[fault]}，同步到其他设备会出错。请改用“${alternative}”。`,
  exists: (path) => `${path} 已存在。请用 append、edit 或 replace，或换一个名称。`,
  wrongBase: (path) => `${path} 已不是 base 所指的版本。请重新读取后再修改。`,
  wrongOption: (option, mode) => `“${option}”只用于 ${mode} 模式。`,
  notText: '文本含有 NUL 字节或损坏的字符。请以 UTF-8 发送。',
  noProperties: (path) => `${path} 不是 Markdown 笔记，没有属性。`,
  findMissing: (path) => `${path} 中没有要查找的文本。请重新读取笔记，并原样复制。`,
  findLookAlike: (path, line, code) =>
    `要查找的文本与 ${path} 第 ${line} 行几乎相同，只差一个形近或不可见的字符 ${code}。请原样复制，或改为查找其中较短的一段。`,
  wrongType: (key, type) =>
    `“${key}”是${{ number: '数字', checkbox: '复选框（true 或 false）', date: '日期（如 2026-03-25）' }[type]}，类型保持不变。如需更改类型，请用 edit 模式。`,
  severalNotes: (name, paths) =>
    `“${name}”对应多篇笔记：${paths.slice(0, 10).join('、')}。请用路径指定，或用 create 模式新建笔记。`,
  unlinkable: (name, alternative) => `任何双链都无法指向“${name}”。请改用“${alternative}”。`,
  findAmbiguous: (path, first, second) =>
    `要查找的文本在 ${path} 中不止一处：第 ${first} 行和第 ${second} 行。请带上更多上下文。`,
  noHeading: (path, heading, known) =>
    `${path} 没有标题“${heading}”。${known.length > 0 ? `现有标题：${known.join('；')}。` : ''}如需新增，请作为文本追加。`,
  severalHeadings: (path, heading, found) =>
    `${path} 有多个标题“${heading}”：${found.join('；')}。请连同上级标题指定，如“上级 > ${heading}”，或改用 edit。`,
  tooLarge: (path, megabytes) => `${path} 将超过 ${megabytes} MB 的上限。请拆成多篇笔记。`,
  addsSecret: (path, line, kind) =>
    `${path} 第 ${line} 行将含有${kind}，因此未写入，也未提议。请改写它的存放位置，例如环境变量名。`,
  artifacts: {
    'line-numbers': (path, line) =>
      `${path} 第 ${line} 行将以读取工具的行号开头。请去掉行号再发送，或放进代码块中引用。`,
    omission: (path, line) =>
      `${path} 第 ${line} 行代替了被省略的文本，那些文本会丢失。请发送完整文本，或只编辑要改的部分。`,
  },
  secretInName: (kind) => `名称中含有${kind}。请换一个。`,
  isSchedule: (path) =>
    `${path} 带有 cron 或 every 属性，会被当作定时任务。智能体须用 schedule add 添加定时任务，且只有用户可以编辑。`,
  ownNote: (path) => `${path} 是 Vault Signoff 自己的笔记，只能通过它的命令修改。`,
  ownProperty: '以“signoff”开头的属性只能通过任务、交接和提议的命令修改。',
  breaksProperties: (path, line, cause) =>
    `这会破坏 ${path} 第 ${line} 行的属性（${cause}）。请给值加上引号，或改用 property 模式。`,
  unfencesProperties: (path) => `这会使 ${path} 的属性变成正文。请保留两行“---”，且第一行之前不能有内容。`,
  breaksFile: (problem) => `这会使文件无法读取。${problem}`,
};

const ROUTE_RULES = {
  free: '可以自由写入',
  append: '只接受新笔记、新增的行和勾选',
  create: '只接受新笔记',
  propose: '的修改须经批准',
  none: '禁止写入。请写到别处，或请用户来修改',
};

export const rights: Catalogue['rights'] = {
  route: (name, write) => `路由“${name}”${ROUTE_RULES[write]}。`,
  unrouted: '没有路由覆盖此路径，修改须经批准。',
  noMap: '此仓库没有路由表，所有修改都须经批准。',
  controlFile: '智能体从此文件读取规则或事实，修改须经批准。',
  hidden: '点开头的文件夹和 node_modules 不可访问。请写入已有路由的文件夹。',
  excluded: '路由表排除了它。请写入已有路由的文件夹。',
  ownPlace: '记录和日志只能通过各自的命令修改，如 job create 或 log add。',
  never: (agent, place) => `AGENTS.md 的分工表规定 ${agent} 不得写入 ${place}。请找用户或负责此处的智能体。`,
  unlisted: (agent) => `智能体“${agent}”不在 AGENTS.md 的分工表中，其修改须经批准。`,
  outsideWrites: (agent, places) =>
    `按 AGENTS.md 的分工表，${agent} 只写入 ${places.join('、')}；其他修改须经批准。`,
  replaceWithoutBase: '不带 base 哈希替换整篇笔记可能覆盖未见过的编辑，因此须经批准。',
  script: '它修改了脚本。除非有路由指明该脚本，或它位于已批准任务的工作区内，否则须经批准。',
  addsCode: '它加入了 Obsidian 插件会运行的代码，这总是须经批准。',
  archiving: '归档总是须经批准。',
};

export const secrets: Catalogue['secrets'] = {
  kinds: {
    'private-key': '私钥',
    'anthropic-key': ' Anthropic API 密钥',
    'api-key': '模型服务商的 API 密钥',
    'github-token': ' GitHub 令牌',
    'gitlab-token': ' GitLab 令牌',
    'aws-key': ' AWS 密钥',
    'google-key': ' Google 密钥',
    'cloud-key': '阿里云或腾讯云密钥',
    'stripe-key': ' Stripe 密钥',
    'service-token': '某项服务的访问令牌',
    'slack-token': ' Slack 令牌',
    'telegram-token': ' Telegram 机器人令牌',
    'discord-token': ' Discord 令牌',
    webhook: '钉钉、企业微信或飞书的 Webhook',
    jwt: ' JWT 令牌',
    'url-password': '网址中的密码',
  },
  found: (kind, lines) => `第 ${lines.join('、')} 行：疑似${kind}。如果是真的，请先吊销，再从笔记中删除。`,
};
