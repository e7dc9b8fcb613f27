import { isWithin } from './paths';

/** The old and the new path of a file, or of a folder with all that it holds. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export function pathAfter({ from, to }: Move, path: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

export function reverseOf({ from, to }: Move): Move {
  return { from: to, to: from };
}
