import type { Catalogue } from '../catalogue';

export const control: Catalogue['control'] = {
  newerMap: (version) => `这是第 ${version} 版的路由表。请更新 Vault Signoff 后再使用。`,
  severalMaps: (paths) =>
    `此仓库有多份路由表：${paths.join('、')}。请在 AGENTS.md 的 route_map 属性中指定一份。`,
  mapMissing: (source, path) =>
    `${source} 指定的路由表 ${path} 不在这里。如果使用 Obsidian 同步，请在每台设备上开启“同步其他所有类型的文件”（Sync all other types）。否则请恢复该文件，或更正、删除 route_map。`,
  mapOutOfReach: (source, path) =>
    `${source} 指定的路由表 ${path} 对 Obsidian 不可见。请把它放在仓库的可见文件夹中。`,
  homeMoved: (old, found) =>
    `记录和日志应在 ${old}，但该文件夹似乎已移到 ${found}。请把路由“signoff”指向那里。`,
  writesRefused: (problem) => `未写入任何内容；修复之前智能体无法写入。${problem}`,
  paused: (reason) =>
    `智能体已暂停${reason ? `（${reason}）` : ''}：用户恢复之前不能写入或开始工作，但仍可读取、汇报和记日志。`,
  pauseIntro: '此笔记存在期间智能体处于暂停状态。可在面板中恢复，或运行 `signoff resume`。',
  personOnly: '这项决定只能由用户做出。请用户在 Obsidian 中，或在未设置智能体名称的终端中操作。',
  noSuchRoute: (name, known) =>
    `没有路由“${name}”。${known.length > 0 ? `现有路由：${known.join('、')}。` : '此仓库还没有路由。'}`,
  routeIsNote: (name, path) => `路由“${name}”是笔记 ${path}，其下没有内容。`,
};
