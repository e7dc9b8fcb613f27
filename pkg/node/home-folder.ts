import { homedir } from 'node:os';

/** As `os.homedir()`, for the environment given. */
export function homeFolder(environment: NodeJS.ProcessEnv): string {
  return environment[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();
}
