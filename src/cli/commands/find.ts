import type { Command } from 'commander';

export function addFindCommands(_program: Command): void {}
