const RISKS = {
  low: 'Low risk',
  medium: 'Medium risk',
  high: 'High risk',
  forbidden: 'Only a person may do this',
};

export type ExplainedRisk =
  | { readonly kind: 'declared' | 'no-actions' }
  | { readonly kind: 'action' | 'unknown-action'; readonly action: string };

function because(reason: ExplainedRisk): string {
  switch (reason.kind) {
    case 'declared':
      return 'its sender says so';
    case 'no-actions':
      return 'it does not say what it will do';
    case 'action':
      return `it includes ${reason.action}`;
    case 'unknown-action':
      return `${reason.action} is not a known action`;
  }
}

const OBSTACLES = {
  medium: () => 'Jobs of medium risk wait, unless policy.approval.medium in the route map is "auto".',
  'unknown-action': (action: string) =>
    `An action counts as high risk until policy.actions in the route map rates it, and ${action} is not rated.`,
  'no-actions': () => 'A job counts as high risk unless its sender lists its actions.',
  high: () => 'Jobs of high risk always wait. No setting lets them through.',
  requested: () => 'Its sender asked for approval. No setting lets such a job through.',
};

export type ObstacleKind = keyof typeof OBSTACLES;

export const jobs = {
  risks: RISKS,
  obstacle: (kind: ObstacleKind, action: string) => OBSTACLES[kind](action),
  gateSetting: (setting: string) => `The gate goes by ${setting} in the route map.`,
  riskOf: (action: string) => `The risk of ${action}, from now on`,
  notRated: 'Not rated',
  saveRisk: 'Save the risk',
  allowMedium: 'Stop asking about medium risk',
  settingSaved: (setting: string, value: string) => `Set ${setting} to "${value}"`,
  riskBecause: (risk: keyof typeof RISKS, reason: ExplainedRisk) => `${RISKS[risk]}: ${because(reason)}`,
  neverQueued: (reason: ExplainedRisk) =>
    `No agent may run this, because ${because(reason)}. A person has to do it.`,
  actorRefused: (actor: string | undefined) =>
    actor
      ? `The actor ${actor} is not among the allowed_actors of AGENTS.md. Ask the person to add it.`
      : 'AGENTS.md has allowed_actors, so the job needs an "actor" with its entrypoint and userId.',
  notApproved: (id: string) =>
    `${id} is waiting for the person's approval. Do not start it; ask them to look.`,
  calledOff: (id: string, isRejected: boolean, why: string) =>
    `${id} was ${isRejected ? 'rejected' : 'cancelled'}, so do not start it.${why ? ` The reason: ${why}` : ''}`,
  assignedElsewhere: (id: string, agent: string) =>
    `${id} is assigned to ${agent}. A coordinator can assign it to you.`,
  noExecutor: (agent: string) =>
    `${agent} is no executor in the ownership table of AGENTS.md, so it could never claim the job.`,
  stillHeld: (id: string, agent: string) =>
    `${agent} is working on ${id}. Fail it first, or wait until its lease runs out.`,
  notRunning: (id: string, status: string) =>
    `${id} is ${status}, so nothing can be written for it. It must be running: claim it once it is queued.`,
  heldByAnother: (id: string, agent: string) => `${agent} claimed ${id}, and only that agent writes for it.`,
  changedWhileRunning: (id: string) =>
    `The note of ${id} was changed after its claim, so only the person can take it further. Ask them to look.`,
  leaseOver: (id: string) => `Your lease on ${id} has run out. Renew it, and write again.`,
  notItsAction: (id: string, actions: string[]) =>
    `This change is not among the allowedActions of ${id}: it takes ${actions.join(' or ')}. Ask for it in a new job.`,
  outsideWorkspace: (id: string, path: string, workspace: string) =>
    `${path} lies outside ${workspace}, the workspace of ${id}. If it is no part of the job, write it without naming the job.`,
  reportNeedsChecks:
    'A report needs "checks", saying how you know that it worked, or else a "noChecksReason".',
  held: (id: string, reasons: string) =>
    `The freshness gate holds ${id}. ${reasons} Ask the person to bring the facts up to date, or to override the gate.`,
  dropCannotBeHeld:
    'The freshness gate holds this job, but its sender dropped it as a file and would start at once. Bring the facts up to date first, or override the gate.',
  notHeld: (id: string) => `The gate does not hold ${id}, so there is nothing to override.`,
  onlyJobsAreHeld: 'The gate holds only jobs, so only for a job can it be overridden.',
  ownWork: (agent: string) => `${agent} did this job, so another agent or the person must review it.`,
  reworkNeedsComment: 'Say what should change: a job is sent back with a comment.',
};
