import type { LabelledStatus } from '../../../locales/en/review';
import type { Transition } from '../../records/record';

const OPEN_JOB_STATUSES = ['draft', 'planned', 'waiting_approval', 'queued', 'running', 'review'] as const;
export const JOB_STATUSES = [
  ...OPEN_JOB_STATUSES,
  'failed',
  'done',
  'cancelled',
] as const satisfies LabelledStatus[];
export type JobStatus = (typeof JOB_STATUSES)[number];

const ASSIGNABLE = ['draft', 'waiting_approval', 'queued', 'failed'] as const;

/** The only ways into `queued` are the policy's `queue` and the person's `approve`, and both start at `planned`. */
export const JOB_TRANSITIONS: readonly Transition<JobStatus>[] = [
  { action: 'create', from: [], to: 'draft', by: ['anyone'] },
  { action: 'plan', from: ['draft'], to: 'planned', by: ['planner', 'coordinator'] },
  { action: 'queue', from: ['planned'], to: 'queued', by: ['policy'] },
  { action: 'hold', from: ['planned', 'queued'], to: 'waiting_approval', by: ['policy'] },
  { action: 'approve', from: ['waiting_approval'], to: 'queued', by: ['person'] },
  ...ASSIGNABLE.map(
    (status) => ({ action: 'assign', from: [status], to: status, by: ['coordinator'] }) as const,
  ),
  { action: 'override', from: ['queued'], to: 'queued', by: ['person'] },
  { action: 'claim', from: ['queued'], to: 'running', by: ['executor'] },
  ...['renew', 'add', 'write', 'propose'].map(
    (action) => ({ action, from: ['running'], to: 'running', by: ['holder'], isRoutine: true }) as const,
  ),
  { action: 'report', from: ['running'], to: 'review', by: ['holder'] },
  { action: 'accept', from: ['review'], to: 'done', by: ['reviewer', 'coordinator'] },
  { action: 'rework', from: ['review'], to: 'planned', by: ['reviewer', 'coordinator'] },
  { action: 'fail', from: OPEN_JOB_STATUSES, to: 'failed', by: ['holder', 'coordinator'] },
  { action: 'retry', from: ['failed'], to: 'planned', by: ['coordinator'] },
  { action: 'cancel', from: [...OPEN_JOB_STATUSES, 'failed'], to: 'cancelled', by: ['coordinator'] },
];
