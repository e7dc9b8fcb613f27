export const control = {
  newerMap: (version: number) => `This is a version ${version} route map. Update Vault Signoff to use it.`,
  severalMaps: (paths: string[]) =>
    `This vault has several route maps: ${paths.join(', ')}. Name the right one in the route_map property of AGENTS.md.`,
  mapMissing: (source: string, path: string) =>
    `${source} names the route map ${path}, which is not here. With Obsidian Sync, turn on "Sync all other types" on every device. Otherwise restore the file, or correct or remove route_map.`,
  mapOutOfReach: (source: string, path: string) =>
    `${source} names the route map ${path}, which Obsidian cannot see. Keep it in a visible folder of the vault.`,
  mapGone: (list: string) =>
    `This vault was set up, but its route map is not here. With Obsidian Sync, turn on "Sync all other types" on every device. Otherwise restore routes.json or, to set up anew, delete ${list}.`,
  keyTwice: (key: string) =>
    `"${key}" stands twice with different values, and only the last would count. Remove one.`,
  prohibitions: {
    exclude: (text: string) => `The exclude entry "${text}"`,
    route: (name: string) => `The route "${name}", which closes a place to agents,`,
    never: (text: string) => `The Never entry "${text}"`,
  },
  matchesNothing: (rule: string) => `${rule} matches no folder or note, so it protects nothing.`,
  placeLost: (rule: string, file: string) =>
    `${rule} has lost the place that it covered. That may lie open under a new name, so agents are stopped. Correct or remove the rule in ${file}, or choose "Keep the rule" in the Inbox or in signoff review.`,
  editRule: 'Edit the rule',
  keepRule: 'Keep the rule',
  ruleGone: 'That rule is no longer there.',
  rulesFollowed: (from: string, to: string) => `Moved the rules for ${from} to ${to}`,
  homeMoved: (old: string, found: string) =>
    `The route "signoff" leads to ${old}, but the records and the log are in ${found}, and are still kept there. Point the route there, or move that folder.`,
  writesRefused: (problem: string) =>
    `Nothing was written, and agents cannot write until this is mended. ${problem}`,
  paused: (reason?: string) =>
    `Agents are paused${reason ? ` (${reason})` : ''}: none may write or start work until the person resumes. You can still read, report and log.`,
  pauseIntro:
    'Agents are paused. Resume in the dashboard, or with `signoff resume`: deleting this note does not.',
  personOnly:
    "This decision is the person's. Ask them to make it in Obsidian, or at a terminal with no agent name set.",
  noSuchRoute: (name: string, known: string[]) =>
    `There is no route "${name}". ${known.length > 0 ? `The routes are: ${known.join(', ')}.` : 'This vault has no routes yet.'}`,
  routeIsNote: (name: string, path: string) =>
    `The route "${name}" is the note ${path}, so nothing lies below it.`,
};
