// What a short command needs on the rare call that takes a snapshot.
export { snapshot } from '../../../src/core/app/changes/snapshot';
