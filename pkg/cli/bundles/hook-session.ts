// What a hook needs at the start of a session and at the end of a turn.
export { onStart } from '../hooks/on-start';
export { onStop } from '../hooks/on-stop';
