import { Option } from 'commander';

/** The parser of an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function runOption(description = 'the run that this is part of'): Option {
  return new Option('--run <id>', description).env('SIGNOFF_RUN');
}
