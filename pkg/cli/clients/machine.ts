import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { posix, win32, type PlatformPath } from 'node:path';
import { homeFolder } from '../../node/user-folders';
import type { Key } from '../install/config/format';
import { settingIn } from '../install/user-file';
import type { Terminal } from '../terminal';

/** The facts about a computer that decide where clients keep their files. Tests pass in one of another platform. */
export interface UserMachine {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly temp: string;
  readonly env: NodeJS.ProcessEnv;
  /** The paths of the running Node, and of the running `signoff.js`. */
  readonly node: string;
  readonly script: string;
  exists(path: string): boolean;
  /** The names in a folder, in order; none when it cannot be read. */
  list(folder: string): string[];
  /** With links followed, if it exists. */
  realPath(path: string): string;
  /** A value in a JSON, TOML or YAML config. Undefined also when the file cannot be read. */
  setting(file: string, ...keys: Key[]): unknown;
}

const REAL_DISK: Pick<UserMachine, 'exists' | 'list' | 'realPath' | 'setting'> = {
  exists: existsSync,
  setting: settingIn,
  list(folder) {
    try {
      return readdirSync(folder).sort();
    } catch {
      return [];
    }
  },
  realPath: (path) => (existsSync(path) ? realpathSync.native(path) : path),
};

export function thisMachine({ env, argv }: Pick<Terminal, 'env' | 'argv'>): UserMachine {
  const { platform, execPath } = process;
  return {
    ...REAL_DISK,
    platform,
    env,
    home: homeFolder(env),
    temp: tmpdir(),
    node: execPath,
    script: argv[1] ?? '',
  };
}

export function pathsOf({ platform }: UserMachine): PlatformPath {
  return platform === 'win32' ? win32 : posix;
}

export function joinOn(machine: UserMachine, ...parts: string[]): string {
  return pathsOf(machine).join(...parts);
}

/** The folder that the environment variable names. If it is unset, `inHome` below the home folder. */
export function folderFrom(machine: UserMachine, variable: string, ...inHome: string[]): string {
  const named = machine.env[variable]?.trim().replace(/^~(?=$|[\\/])/, () => machine.home);
  return named ? pathsOf(machine).resolve(named) : joinOn(machine, machine.home, ...inHome);
}

/** Of files that override each other, the first that has the setting. */
export function firstSetting(
  machine: UserMachine,
  files: readonly string[],
  ...keys: Key[]
): { file?: string; value?: unknown } {
  return (
    files
      .map((file) => ({ file, value: machine.setting(file, ...keys) }))
      .find(({ value }) => value !== undefined) ?? {}
  );
}

/** The path and each folder above it, nearest first. */
export function upwardsFrom(machine: UserMachine, path: string): string[] {
  const parent = pathsOf(machine).dirname(path);
  return parent === path ? [path] : [path, ...upwardsFrom(machine, parent)];
}

export function isInside(machine: UserMachine, path: string, folder: string): boolean {
  return upwardsFrom(machine, path).some((each) => pathsOf(machine).relative(each, folder) === '');
}

/** The programs of this name, one for each folder of PATH that has it. The first is the one that runs. */
export function programsOnPath(machine: UserMachine, name: string): string[] {
  const paths = pathsOf(machine);
  const endings = machine.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  return (machine.env.PATH ?? '')
    .split(paths.delimiter)
    .filter((folder) => paths.isAbsolute(folder))
    .flatMap(
      (folder) =>
        endings.map((end) => paths.join(folder, name + end)).find((file) => machine.exists(file)) ?? [],
    );
}
