import type { Catalogue } from '../catalogue';
import type { ExplainedRisk, ObstacleKind } from '../en/jobs';

const RISKS = { low: '低风险', medium: '中风险', high: '高风险', forbidden: '只能由人来做' };

function because(reason: ExplainedRisk): string {
  switch (reason.kind) {
    case 'declared':
      return '发送方如此声明';
    case 'no-actions':
      return '它没有说明要做什么';
    case 'action':
      return `它包含 ${reason.action}`;
    case 'unknown-action':
      return `${reason.action} 不是已知的操作`;
  }
}

const OBSTACLES: Record<ObstacleKind, (action: string) => string> = {
  medium: () => '中风险任务需要等待批准，除非路由表中的 policy.approval.medium 为“auto”。',
  'unknown-action': (action) => `路由表的 policy.actions 未评级的操作按高风险处理，而 ${action} 尚未评级。`,
  'no-actions': () => '发送方没有列出操作的任务按高风险处理。',
  high: () => '高风险任务总是需要批准，没有设置可以放行。',
  requested: () => '发送方要求批准，没有设置可以放行这类任务。',
};

export const jobs: Catalogue['jobs'] = {
  risks: RISKS,
  obstacle: (kind, action) => OBSTACLES[kind](action),
  gateSetting: (setting) => `闸门依据的是路由表中的 ${setting}。`,
  riskOf: (action) => `今后 ${action} 的风险`,
  notRated: '未评级',
  saveRisk: '保存风险等级',
  allowMedium: '中风险任务不再询问',
  settingSaved: (setting, value) => `把 ${setting} 设为“${value}”`,
  riskBecause: (risk, reason) => `${RISKS[risk]}：${because(reason)}`,
  neverQueued: (reason) => `智能体不能执行此任务，因为${because(reason)}。必须由人来做。`,
  actorRefused: (actor) =>
    actor
      ? `发起人 ${actor} 不在 AGENTS.md 的 allowed_actors 中。请用户把它加进去。`
      : 'AGENTS.md 设有 allowed_actors，因此任务需要带 entrypoint 和 userId 的“actor”。',
  notApproved: (id) => `${id} 正在等待用户批准。请不要开始，先请用户查看。`,
  calledOff: (id, isRejected, why) =>
    `${id} 已${isRejected ? '被拒绝' : '取消'}，请不要开始。${why ? `原因：${why}` : ''}`,
  assignedElsewhere: (id, agent) => `${id} 已指派给 ${agent}。协调者可以改派给你。`,
  noExecutor: (agent) => `在 AGENTS.md 的分工表中 ${agent} 不是执行者，永远无法领取此任务。`,
  stillHeld: (id, agent) => `${agent} 正在处理 ${id}。请先将其标为失败，或等租约到期。`,
  notRunning: (id, status) => `${id} 的状态是 ${status}，不能为它写入。它必须在执行中：排队后请先领取。`,
  heldByAnother: (id, agent) => `${id} 由 ${agent} 领取，只有该智能体能为它写入。`,
  changedWhileRunning: (id) => `${id} 的笔记在领取之后被改过，只有用户能继续推进。请用户查看。`,
  leaseOver: (id) => `你对 ${id} 的租约已到期。请续约后再写入。`,
  notItsAction: (id, actions) =>
    `此修改不在 ${id} 的 allowedActions 之内：需要 ${actions.join(' 或 ')}。请在新任务中申请。`,
  outsideWorkspace: (id, path, workspace) =>
    `${path} 不在 ${id} 的工作区 ${workspace} 内。如果与此任务无关，写入时请不要指定任务。`,
  reportNeedsChecks: '报告需要用“checks”说明如何确认成功，否则须给出“noChecksReason”。',
  held: (id, reasons) => `时效闸门拦下了 ${id}。${reasons}请用户更新事实，或强制放行。`,
  dropCannotBeHeld: '时效闸门拦下了此任务，但它是以文件投放的，发送方会立即开始。请先更新事实，或强制放行。',
  notHeld: (id) => `闸门没有拦下 ${id}，无需放行。`,
  onlyJobsAreHeld: '闸门只拦任务，因此只有任务可以强制放行。',
  ownWork: (agent) => `此任务由 ${agent} 完成，须由其他智能体或用户审核。`,
  reworkNeedsComment: '请说明要改什么：退回任务须附意见。',
};
