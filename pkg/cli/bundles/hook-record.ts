// What a hook needs around a shell command once the vault has changed.
export { recordAfter, recordBefore } from '../hooks/record-shell';
