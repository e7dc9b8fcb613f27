export const files = {
  missing: (path: string) => `${path} does not exist.`,
  vaultGone: (folder: string) =>
    `The vault's folder ${folder} is gone. If it was renamed or moved, give its new place, and run signoff install again.`,
  folderUnreadable: (path: string) =>
    `The folder ${path} could not be opened, so nothing in it was looked at.`,
  taken: (path: string) => `${path} already exists.`,
  notUtf8: (path: string) =>
    `${path} is not UTF-8 text, so it was left alone. Save it as UTF-8 and try again.`,
  tooLarge: (path: string, megabytes: number) =>
    `${path} is larger than ${megabytes} MB, so it was not read. Split it, or move it out of the vault.`,
  failed: (path: string, cause: string) => `Could not use ${path}: ${cause}`,
  diskFull: (path: string, code: string) =>
    `The disk is full (${code}), so ${path} could not be written. Free some space and try again.`,
  readOnlyDisk: (path: string, code: string) =>
    `The disk is read-only (${code}), so ${path} could not be written.`,
  inUse: (path: string, code: string) =>
    `${path} is open in another program, or you have no right to it (${code}). Close it there and try again.`,
  readOnly: (path: string) => `${path} is read-only, so it was left alone.`,
  readOnlyFolder: (path: string) => `The folder of ${path} is read-only, so nothing was written there.`,
  cutShort: (path: string, cause: string) =>
    `${cause} ${path} was cut short and could not be put back. Restore it from File recovery.`,
  overwritten: (path: string) =>
    `Another program saved ${path} at the same moment, and this change is not in it. Try again.`,
  notChanged: (path: string, cause: string) => `${path} was not changed. ${cause}`,
  unfinished: (path: string, cause: string) =>
    `${path} was changed, but a step that follows failed, and is tried again with the next change. ${cause}`,
  hidden: (path: string) => `${path} is in a folder that Obsidian cannot see. Route it to a visible one.`,
  changedSinceOpened: (path: string) =>
    `${path} changed since you opened it. Copy your text, and open it again.`,
  linkedOutside: (path: string) => `${path} is a link to a place outside the vault, so it is not written to.`,
  outside: (path: string) =>
    `${path} is an absolute path, or leaves the vault. Use a path from the vault's root, without "..".`,
  changedMeanwhile: (path: string) =>
    `${path} changed while it was being written. Nothing was lost; try again.`,
  busy: 'Another signoff command is still writing to this vault. Try again in a moment.',
};
