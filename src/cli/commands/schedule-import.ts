import type { Command } from 'commander';

export function addImportCommand(_schedule: Command): void {}
