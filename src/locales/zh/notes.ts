import type { Catalogue } from '../catalogue';

export const notes: Catalogue['notes'] = {
  invalidProperties: (path, line, cause) =>
    `${path} 的属性不是有效的 YAML（第 ${line} 行：${cause}），因此未改动笔记。请修复后重试。`,
  cannotSetAlone: (path, key) => `设置“${key}”会连带改动 ${path} 的其他内容，因此未改动笔记。请手动设置。`,
  cannotRelink: (path) =>
    `移动时，${path} 中有链接无法安全改写。请去掉相关名称中的 # | [ ] 等字符，或手动移动文件。`,
  tooDeep: (limit) => `嵌套超过 ${limit} 层`,
  tooManyTokens: (limit) => `名称、值和符号超过 ${limit} 个`,
  tooManyAliased: (limit) => `别名重复的值超过 ${limit} 个`,
  duplicateKey: '同一名称出现了两次',
  notACanvas: '应为含节点列表的对象',
  notNamesAndValues: '每行应为“名称: 值”的形式',
};
