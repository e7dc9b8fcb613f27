import { Option, type Command } from 'commander';
import * as z from 'zod/mini';
import { fieldOf, type FieldName, type InputField } from '../input-field';
import type { Invocation } from './invocation';
import { printReply, type Reply } from './output';

/** Adds a command to its parent. */
export type CommandDefinition = (parent: Command, call: Invocation) => void;

/** The names in a usage such as `plan <id> [steps...]`. */
type ArgumentName<Usage extends string> = Usage extends `${infer Word} ${infer Rest}`
  ? ArgumentName<Word> | ArgumentName<Rest>
  : Usage extends `<${infer Name}>` | `[${infer Name}]`
    ? Name extends `${infer Variadic}...`
      ? Variadic
      : Name
    : never;

/** The help of an option that takes a value starts with a name for that value, as in `<day> only this day`. */
type OptionHelp<Value> = [NonNullable<Value>] extends [boolean]
  ? string
  : `<${string}> ${string}` | `[${string}] ${string}`;

interface OptionDetails<Help, Name> {
  readonly help: Help;
  /** Lists the field's values in the help, and refuses any other as a usage error. */
  readonly choices?: true;
  readonly conflicts?: readonly Name[];
  readonly env?: string;
  /** The value when the option is given without one. */
  readonly preset?: string;
  /** For a switch that has three states: the help of its `--no-` form. With neither form, the field is unset. */
  readonly negated?: string;
}

type OptionSpec<Input extends z.ZodMiniObject, Name extends FieldName<Input>> =
  | OptionHelp<z.input<Input['shape'][Name]>>
  | OptionDetails<OptionHelp<z.input<Input['shape'][Name]>>, FieldName<Input>>;

interface CommandSpec<
  Usage extends string,
  Input extends z.ZodMiniObject,
  Name extends FieldName<Input>,
  Inherited extends FieldName<Input>,
> {
  /** The name and arguments, in commander's notation. Each argument must be a field of `input`. */
  readonly usage: Usage & ([ArgumentName<Usage>] extends [FieldName<Input>] ? unknown : never);
  readonly description: string;
  /** An operation's input, extended by whatever only the command line has. A function, if the operation needs ports. */
  readonly input?: Input | ((call: Invocation) => Input);
  readonly argumentHelp?: Partial<Record<ArgumentName<Usage>, string>>;
  /** The fields that are options, in the order of the help. `dryRun` becomes `--dry-run`. */
  readonly options?: { readonly [Key in Name]: OptionSpec<Input, Key> } & ([FieldName<Input>] extends [never]
    ? never
    : unknown);
  /** The fields that the parent has as options. Commander gives an option to the outermost command that knows it. */
  readonly inherited?: readonly Inherited[];
  readonly helpAfter?: string;
  /** It runs when its parent is called without a subcommand. */
  readonly isDefault?: boolean;
  readonly subcommands?: readonly CommandDefinition[];
  /** One that gives no reply has printed for itself. */
  readonly run?: (
    call: Invocation,
    input: NoInfer<Pick<z.input<Input>, (ArgumentName<Usage> | Name | Inherited) & keyof z.input<Input>>>,
  ) => Promise<Reply | void>;
}

/**
 * Derives a command's arguments and options from a zod schema, which says whether each is required, a switch, a number
 * or a list, and gives its choices and default. The values are not validated here: the operation does that.
 */
export function defineCommand<
  Usage extends string,
  Input extends z.ZodMiniObject = z.ZodMiniObject<Record<never, never>>,
  Name extends FieldName<Input> = never,
  Inherited extends FieldName<Input> = never,
>(spec: CommandSpec<Usage, Input, Name, Inherited>): CommandDefinition {
  const {
    usage,
    description,
    argumentHelp = {},
    options = {},
    inherited = [],
    helpAfter,
    isDefault,
    subcommands = [],
    run,
  } = spec;
  return (parent, call) => {
    const input = typeof spec.input === 'function' ? spec.input(call) : (spec.input ?? z.object({}));
    const command = parent.command(usage, { isDefault }).description(description);
    for (const argument of command.registeredArguments) {
      const { choices } = fieldOf(input, argument.name());
      if (choices) argument.choices(choices);
      argument.description = (argumentHelp as Record<string, string>)[argument.name()] ?? '';
    }
    for (const [name, given] of Object.entries<string | OptionDetails<string, string>>(options)) {
      const details = typeof given === 'string' ? { help: given } : given;
      const option = optionFor(name, fieldOf(input, name), details);
      command.addOption(option);
      if (details.negated) command.option(`--no-${option.name()}`, details.negated);
    }
    if (helpAfter) command.addHelpText('after', helpAfter);
    for (const add of subcommands) add(command, call);
    if (!run) return;

    command.action(async () => {
      const values = valuesOf(command, input, [...Object.keys(options), ...inherited]);
      const reply = await run(call, values as Parameters<typeof run>[1]).finally(() => call.progress.clear());
      if (reply) printReply(call.terminal, reply, call.options.json);
    });
  };
}

/** `--run`, which `signoff run exec` fills in for the commands that it starts. */
export function runOption(help = 'the run that this is part of') {
  return { help: `<id> ${help}`, env: 'SIGNOFF_RUN' } as const;
}

function optionFor(name: string, field: InputField, details: OptionDetails<string, string>): Option {
  const { help, choices, conflicts, env, preset } = details;
  const placeholder = field.type === 'boolean' ? '' : help.slice(0, help.indexOf(' '));
  const flag = `--${attributeOf(name).replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const option = new Option(`${flag} ${placeholder}`.trim(), help.slice(placeholder.length).trim());
  if (!field.isOptional) option.makeOptionMandatory();
  if (field.type === 'number') option.argParser(Number);
  if (field.type === 'list') option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  // A default that is false or empty would only clutter the help.
  if (field.defaultValue && field.type !== 'list') option.default(field.defaultValue);
  if (choices && field.choices) option.choices(field.choices);
  if (conflicts) option.conflicts(conflicts.map(attributeOf));
  if (env) option.env(env);
  if (preset) option.preset(preset);
  return option;
}

/** What was given, by field. Several words for a field that is no list are one text. */
function valuesOf(command: Command, input: z.ZodMiniObject, optionNames: readonly string[]): object {
  const fromArguments = command.registeredArguments.map((argument, at) => {
    const value: unknown = command.processedArgs[at];
    const isText = Array.isArray(value) && fieldOf(input, argument.name()).type !== 'list';
    return [argument.name(), isText ? value.join(' ') : value] as const;
  });
  const given = command.optsWithGlobals<Record<string, unknown>>();
  const fromOptions = optionNames.map((name) => [name, given[attributeOf(name)]] as const);
  return Object.fromEntries([...fromArguments, ...fromOptions].filter(([, value]) => value !== undefined));
}

/** Commander keeps an option's value under its name in camel case. */
function attributeOf(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
