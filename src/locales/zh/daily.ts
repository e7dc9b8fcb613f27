import type { Catalogue } from '../catalogue';

export const daily: Catalogue['daily'] = {
  made: '创建了日记',
  noTemplate: (path) => `找不到模板 ${path}，日记使用了默认的小节。`,
  elsewhere: (path) => `“日记”插件会打开 ${path}。请让它的设置与 daily 路由一致。`,
  codeLeftOut: (path) => `模板 ${path} 中的代码已略去，或保留为纯文本。`,
};
