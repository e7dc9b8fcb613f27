import type { Command } from 'commander';

export function addSchemaCommand(_program: Command): void {}
