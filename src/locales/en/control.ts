export const control = {
  newerMap: (version: number) => `This is a version ${version} route map. Update Vault Signoff to use it.`,
  severalMaps: (paths: string[]) =>
    `This vault has several route maps: ${paths.join(', ')}. Name the right one in the route_map property of AGENTS.md.`,
  mapMissing: (source: string, path: string) =>
    `${source} names the route map ${path}, which is not here. With Obsidian Sync, turn on "Sync all other types" on every device. Otherwise restore the file, or correct or remove route_map.`,
  mapOutOfReach: (source: string, path: string) =>
    `${source} names the route map ${path}, which Obsidian cannot see. Keep it in a visible folder of the vault.`,
  homeMoved: (old: string, found: string) =>
    `Records and logs are looked for in ${old}, but that folder seems to have moved to ${found}. Point the route "signoff" there.`,
  writesRefused: (problem: string) =>
    `Nothing was written, and agents cannot write until this is mended. ${problem}`,
  paused: (reason?: string) =>
    `Agents are paused${reason ? ` (${reason})` : ''}: none may write or start work until the person resumes. You can still read, report and log.`,
  pauseIntro: 'Agents are paused while this note is here. Resume in the dashboard, or with `signoff resume`.',
  personOnly:
    "This decision is the person's. Ask them to make it in Obsidian, or at a terminal with no agent name set.",
  noSuchRoute: (name: string, known: string[]) =>
    `There is no route "${name}". ${known.length > 0 ? `The routes are: ${known.join(', ')}.` : 'This vault has no routes yet.'}`,
  routeIsNote: (name: string, path: string) =>
    `The route "${name}" is the note ${path}, so nothing lies below it.`,
};
