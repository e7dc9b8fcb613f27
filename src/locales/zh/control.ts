import type { Catalogue } from '../catalogue';

export const control: Catalogue['control'] = {
  newerMap: (version) => `这是第 ${version} 版的路由表。请更新 Vault Signoff 后再使用。`,
  severalMaps: (paths) =>
    `此仓库有多份路由表：${paths.join('、')}。请在 AGENTS.md 的 route_map 属性中指定一份。`,
  mapMissing: (source, path) =>
    `${source} 指定的路由表 ${path} 不在这里。如果使用 Obsidian 同步，请在每台设备上开启“同步其他所有类型的文件”（Sync all other types）。否则请恢复该文件，或更正、删除 route_map。`,
  mapOutOfReach: (source, path) =>
    `${source} 指定的路由表 ${path} 对 Obsidian 不可见。请把它放在仓库的可见文件夹中。`,
  mapGone: (list) =>
    `此仓库已经设置过，但路由表不在这里。如果使用 Obsidian 同步，请在每台设备上开启“同步其他所有类型的文件”（Sync all other types）。否则请恢复 routes.json；如要重新设置，请删除 ${list}。`,
  keyTwice: (key) => `“${key}”出现了两次且取值不同，只有最后一个会生效。请删除其中一个。`,
  prohibitions: {
    exclude: (text) => `排除项“${text}”`,
    route: (name) => `禁止智能体写入的路由“${name}”`,
    never: (text) => `禁止项“${text}”`,
  },
  matchesNothing: (rule) => `${rule}没有匹配任何文件夹或笔记，因此起不到保护作用。`,
  placeLost: (rule, file) =>
    `${rule}保护的位置已不在原处，可能已改名并失去保护，因此智能体已被停下。请在 ${file} 中更正或删除这条规则，或在“待办”或 signoff review 中选择“保留规则”。`,
  editRule: '编辑规则',
  keepRule: '保留规则',
  ruleGone: '这条规则已不存在。',
  rulesFollowed: (from, to) => `已把 ${from} 的规则移到 ${to}`,
  homeMoved: (old, found) =>
    `路由“signoff”指向 ${old}，但记录和日志位于 ${found}，并将继续保存在那里。请把路由指向那里，或移动该文件夹。`,
  writesRefused: (problem) => `未写入任何内容；修复之前智能体无法写入。${problem}`,
  paused: (reason) =>
    `智能体已暂停${reason ? `（${reason}）` : ''}：用户恢复之前不能写入或开始工作，但仍可读取、汇报和记日志。`,
  pauseIntro: '智能体已暂停。可在面板中恢复，或运行 `signoff resume`；删除此笔记不会恢复。',
  personOnly: '这项决定只能由用户做出。请用户在 Obsidian 中，或在未设置智能体名称的终端中操作。',
  noSuchRoute: (name, known) =>
    `没有路由“${name}”。${known.length > 0 ? `现有路由：${known.join('、')}。` : '此仓库还没有路由。'}`,
  routeIsNote: (name, path) => `路由“${name}”是笔记 ${path}，其下没有内容。`,
};
