// What a hook needs around a shell command, as long as the vault does not change.
export { afterShell, beforeShell } from '../hooks/shell-events';
