// What a hook needs for a file tool's call that concerns the vault.
export { findVault } from '../find-vault';
export { afterTool } from '../hooks/tool-events';
export { beforeTool } from '../hooks/tool-events';
