import type { Catalogue } from '../catalogue';
import type { ExplainedRisk, ObstacleKind } from '../en/jobs';

const RISKS = { low: '低風險', medium: '中風險', high: '高風險', forbidden: '只能由人來做' };

function because(reason: ExplainedRisk): string {
  switch (reason.kind) {
    case 'declared':
      return '由提出者自行標示';
    case 'no-actions':
      return '它沒有說明要做什麼';
    case 'action':
      return `它包含 ${reason.action}`;
    case 'unknown-action':
      return `${reason.action} 不是已知的動作`;
  }
}

const OBSTACLES: Record<ObstacleKind, (action: string) => string> = {
  medium: () => '中風險任務需要等待核准，除非路由表中的 policy.approval.medium 為「auto」。',
  'unknown-action': (action) => `路由表的 policy.actions 未分級的動作視為高風險，而 ${action} 尚未分級。`,
  'no-actions': () => '提出者沒有列出動作的任務視為高風險。',
  high: () => '高風險任務一律需要核准，沒有設定可以放行。',
  requested: () => '提出者要求核准，沒有設定可以放行這類任務。',
};

export const jobs: Catalogue['jobs'] = {
  risks: RISKS,
  obstacle: (kind, action) => OBSTACLES[kind](action),
  gateSetting: (setting) => `關卡依據的是路由表中的 ${setting}。`,
  riskOf: (action) => `今後 ${action} 的風險`,
  notRated: '未分級',
  saveRisk: '儲存風險等級',
  allowMedium: '中風險任務不再詢問',
  settingSaved: (setting, value) => `把 ${setting} 設為「${value}」`,
  riskBecause: (risk, reason) => `${RISKS[risk]}：${because(reason)}`,
  neverQueued: (reason) => `代理不能執行此任務，因為${because(reason)}。必須由人來做。`,
  actorRefused: (actor) =>
    actor
      ? `發起人 ${actor} 不在 AGENTS.md 的 allowed_actors 中。請使用者把它加進去。`
      : 'AGENTS.md 設有 allowed_actors，因此任務需要含有 entrypoint 和 userId 的「actor」。',
  notApproved: (id) => `${id} 正在等待使用者核准。請不要開始，先請使用者查看。`,
  calledOff: (id, isRejected, why) =>
    `${id} 已${isRejected ? '被拒絕' : '取消'}，請不要開始。${why ? `原因：${why}` : ''}`,
  assignedElsewhere: (id, agent) => `${id} 已指派給 ${agent}。協調者可以改派給你。`,
  noExecutor: (agent) => `在 AGENTS.md 的分工表中 ${agent} 不是執行者，永遠無法認領此任務。`,
  stillHeld: (id, agent) => `${agent} 正在處理 ${id}。請先將其標為失敗，或等認領期限過後。`,
  notRunning: (id, status) => `${id} 的狀態是 ${status}，不能為它寫入。它必須在執行中：排隊後請先認領。`,
  heldByAnother: (id, agent) => `${id} 由 ${agent} 認領，只有該代理能為它寫入。`,
  changedWhileRunning: (id) => `${id} 的筆記在認領之後被改過，只有使用者能繼續處理。請使用者查看。`,
  leaseOver: (id) => `你對 ${id} 的認領期限已過。請展延後再寫入。`,
  notItsAction: (id, actions) =>
    `此修改不在 ${id} 的 allowedActions 之內：需要 ${actions.join(' 或 ')}。請在新任務中申請。`,
  outsideWorkspace: (id, path, workspace) =>
    `${path} 不在 ${id} 的工作區 ${workspace} 內。如果與此任務無關，寫入時請不要指定任務。`,
  reportNeedsChecks: '報告需要用「checks」說明如何確認成功，否則須給出「noChecksReason」。',
  held: (id, reasons) => `時效關卡擋下了 ${id}。${reasons}請使用者更新事實，或強制放行。`,
  dropCannotBeHeld:
    '時效關卡擋下了此任務，但它是以檔案方式送來的，提出者會立即開始。請先更新事實，或強制放行。',
  notHeld: (id) => `關卡沒有擋下 ${id}，不需放行。`,
  onlyJobsAreHeld: '關卡只擋任務，因此只有任務可以強制放行。',
  ownWork: (agent) => `此任務由 ${agent} 完成，須由其他代理或使用者審核。`,
  reworkNeedsComment: '請說明要改什麼：退回任務須附意見。',
};
