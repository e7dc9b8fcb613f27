// What a hook needs at the start of a session and at the end of a turn.
export { onStart } from '../hooks/session-events';
export { onStop } from '../hooks/session-events';
