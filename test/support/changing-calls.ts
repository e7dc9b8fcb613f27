/** The calls of `VaultFiles` that change the disk, for tests that make it fail from some step on. */
export const CHANGING_CALLS = [
  'create',
  'update',
  'append',
  'move',
  'remove',
  'writeBytes',
  'createHidden',
  'moveHidden',
  'removeHidden',
];

/** Whether a call changes nothing, because the hidden file that it would create is there. */
export const isIdle = async (files, name, path) =>
  name === 'createHidden' && (await files.readHidden(path)) !== null;
