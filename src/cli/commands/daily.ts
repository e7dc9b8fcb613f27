import type { Command } from 'commander';

export function addDailyCommands(_program: Command): void {}
