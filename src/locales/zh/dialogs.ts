import type { Catalogue } from '../catalogue';

const ACTIONS: Readonly<Record<string, string>> = {
  read_files: '读取文件',
  read_logs: '读取日志',
  run_tests: '运行测试',
  summarize: '总结',
  write_files: '写入文件',
  write_report: '撰写报告',
  edit_config: '修改配置',
  deploy: '部署',
  delete_files: '删除文件',
  modify_database: '修改数据库',
  send_notification: '发送通知',
  change_permissions: '更改权限',
  payment: '付款',
  trade: '交易',
  withdraw: '提款',
  manage_keys: '管理密钥',
  account: '账户操作',
  kyc: '身份认证',
};

export const dialogs: Catalogue['dialogs'] = {
  cancel: '取消',
  close: '关闭',
  unsaved: { title: '放弃已输入的内容？', discard: '放弃', keep: '继续编辑' },
  newJob: {
    title: '新建任务',
    intent: '要做什么？',
    actions: { low: '智能体可以', medium: '中风险', high: '高风险' },
    action: (action) => ACTIONS[action] ?? action,
    workspace: '位置（文件夹，可不填）',
    hint: '任务先是草稿，由智能体制定计划。你也可以直接批准。',
    confirm: '创建任务',
  },
  logEntry: {
    title: '添加日志',
    text: '发生了什么？',
    about: (path) => `关于 ${path}`,
    confirm: '添加',
    done: '已记入日志。',
  },
  archive: {
    title: (name) => `归档 ${name}？`,
    explanation: (path, folder) => `${path} 将移入 ${folder}。指向它的链接仍然有效，也可在“日志”页恢复。`,
    noRoute: '此仓库没有归档路由。请初始化仓库，或在路由表中添加“archive”。',
    confirm: '归档',
    done: (path) => `已归档为 ${path}`,
  },
  json: { confirm: '保存' },
  routes: {
    pickRoute: '前往路由',
    option: (name, path) => `${name}：${path || '/'}`,
    pickNote: (route) => `打开 ${route} 中的笔记`,
    none: '此仓库还没有路由。请先运行“初始化此仓库”。',
    emptyRoute: (path) => `${path} 处没有笔记。`,
  },
};
