import type { Catalogue } from '../catalogue';
import type { ExplainedRisk, ObstacleKind } from '../en/jobs';

const RISKS = {
  low: 'Rủi ro thấp',
  medium: 'Rủi ro vừa',
  high: 'Rủi ro cao',
  forbidden: 'Chỉ con người được làm',
};

function because(reason: ExplainedRisk): string {
  switch (reason.kind) {
    case 'declared':
      return 'bên gửi khai như vậy';
    case 'no-actions':
      return 'công việc không nói rõ sẽ làm gì';
    case 'action':
      return `có thao tác ${reason.action}`;
    case 'unknown-action':
      return `${reason.action} là thao tác chưa biết`;
  }
}

const OBSTACLES: Record<ObstacleKind, (action: string) => string> = {
  medium: () =>
    'Công việc rủi ro vừa phải chờ duyệt, trừ khi policy.approval.medium trong bảng tuyến là “auto”.',
  'unknown-action': (action) =>
    `Thao tác chưa được xếp mức trong policy.actions của bảng tuyến bị coi là rủi ro cao, và ${action} chưa được xếp mức.`,
  'no-actions': () => 'Công việc bị coi là rủi ro cao nếu bên gửi không liệt kê thao tác.',
  high: () => 'Công việc rủi ro cao luôn phải chờ duyệt. Không cài đặt nào bỏ được bước này.',
  requested: () => 'Bên gửi đã xin duyệt. Không cài đặt nào bỏ được bước này.',
};

export const jobs: Catalogue['jobs'] = {
  risks: RISKS,
  obstacle: (kind, action) => OBSTACLES[kind](action),
  gateSetting: (setting) => `Chốt kiểm tra dựa theo ${setting} trong bảng tuyến.`,
  riskOf: (action) => `Mức rủi ro của ${action} từ nay`,
  notRated: 'Chưa xếp mức',
  saveRisk: 'Lưu mức rủi ro',
  allowMedium: 'Không hỏi nữa với rủi ro vừa',
  settingSaved: (setting, value) => `Đã đặt ${setting} thành “${value}”`,
  riskBecause: (risk, reason) => `${RISKS[risk]}: ${because(reason)}`,
  neverQueued: (reason) => `Không agent nào được làm việc này vì ${because(reason)}. Phải do con người làm.`,
  actorRefused: (actor) =>
    actor
      ? `Người yêu cầu ${actor} không có trong allowed_actors của AGENTS.md. Hãy nhờ người dùng thêm vào.`
      : 'AGENTS.md có allowed_actors nên công việc cần “actor” kèm entrypoint và userId.',
  notApproved: (id) => `${id} đang chờ người dùng duyệt. Đừng bắt đầu; hãy nhờ họ xem.`,
  calledOff: (id, isRejected, why) =>
    `${id} đã bị ${isRejected ? 'từ chối' : 'hủy'}, đừng bắt đầu.${why ? ` Lý do: ${why}` : ''}`,
  assignedElsewhere: (id, agent) => `${id} đã giao cho ${agent}. Agent điều phối có thể giao lại cho bạn.`,
  noExecutor: (agent) =>
    `${agent} không có vai trò thực hiện trong bảng phân công của AGENTS.md nên không thể nhận công việc này.`,
  stillHeld: (id, agent) =>
    `${agent} đang làm ${id}. Hãy đánh dấu thất bại trước, hoặc chờ hết hạn giữ việc.`,
  notRunning: (id, status) =>
    `${id} đang ở trạng thái ${status} nên không thể ghi gì cho nó. Nó phải đang chạy: hãy nhận việc khi nó vào hàng đợi.`,
  heldByAnother: (id, agent) => `${agent} đã nhận ${id}, và chỉ agent đó được ghi cho công việc này.`,
  changedWhileRunning: (id) =>
    `Ghi chú của ${id} bị sửa sau khi nhận việc nên chỉ người dùng mới xử lý tiếp được. Hãy nhờ họ xem.`,
  leaseOver: (id) => `Bạn đã hết hạn giữ việc ${id}. Hãy gia hạn rồi ghi lại.`,
  notItsAction: (id, actions) =>
    `Thay đổi này không thuộc allowedActions của ${id}: cần ${actions.join(' hoặc ')}. Hãy xin trong một công việc mới.`,
  outsideWorkspace: (id, path, workspace) =>
    `${path} nằm ngoài ${workspace}, nơi làm việc của ${id}. Nếu không thuộc công việc này, hãy ghi mà không nêu công việc.`,
  reportNeedsChecks:
    'Báo cáo cần có “checks” cho biết đã kiểm tra kết quả thế nào, nếu không thì cần “noChecksReason”.',
  held: (id, reasons) =>
    `Chốt kiểm tra đang chặn ${id}. ${reasons} Hãy nhờ người dùng cập nhật dữ kiện, hoặc cho qua chốt.`,
  dropCannotBeHeld:
    'Chốt kiểm tra đang chặn công việc này, nhưng bên gửi để nó lại dưới dạng tệp và sẽ bắt đầu ngay. Hãy cập nhật dữ kiện trước, hoặc cho qua chốt.',
  notHeld: (id) => `Chốt kiểm tra không chặn ${id} nên không cần cho qua.`,
  onlyJobsAreHeld: 'Chốt kiểm tra chỉ chặn công việc nên chỉ công việc mới cho qua chốt được.',
  ownWork: (agent) => `${agent} đã làm công việc này nên phải để agent khác hoặc người dùng xem xét.`,
  reworkNeedsComment: 'Hãy nói cần sửa gì: công việc trả lại phải kèm nhận xét.',
};
