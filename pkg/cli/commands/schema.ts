import { Argument, type Command } from 'commander';
import { respond } from '../invocation';
import { jsonSchemaOf, SCHEMA_NAMES, type SchemaName } from '../json-schemas';

export function addSchemaCommand(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of a handoff, job, plan, report or route map')
    .addArgument(new Argument('<name>').choices(SCHEMA_NAMES))
    .action(
      respond((_call, name: SchemaName) => {
        const json = jsonSchemaOf(name);
        return Promise.resolve({ json, lines: () => JSON.stringify(json, null, 2).split('\n') });
      }),
    );
}
