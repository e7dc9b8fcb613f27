export { archiveNote, restoreNote } from './operations/archive';
export { dismissFinding, restoreFinding } from './operations/dismiss';
export { moveBack, moveToScratch } from './operations/move-stray';
export { repointRoute } from './operations/repoint-route';
export { showHealth } from './operations/show-health';
export { showLinks } from './operations/show-links';
export { verifyNote } from './operations/verify-note';
