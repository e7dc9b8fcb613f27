import type { Catalogue } from '../catalogue';

export const daily: Catalogue['daily'] = {
  made: '建立了每日筆記',
  noTemplate: (path) => `找不到範本 ${path}，每日筆記使用了預設的段落。`,
  elsewhere: (path) => `「每日筆記」外掛會開啟 ${path}。請讓它的設定與 daily 路由一致。`,
  codeLeftOut: (path) => `範本 ${path} 中的程式碼已略過，或保留為純文字。`,
};
