import { resolve } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { installClient, type Driver } from './driver';
import { Sandbox, type Finished } from './sandbox';
import { ScriptedModel, type Step } from './scripted-model';

export const SERVER = 'signoff-my-notes';
export const RULE = 'File the quokka reports by week.';

const PEOPLE = ['An', 'Bình', 'Chen', 'Dũng', 'Enlai', 'Fang'];

/** `Inbox` and `Daily` are free, and `People` needs approval. */
export const NOTES: Readonly<Record<string, string>> = {
  'Inbox/想法.md': '# 想法\n\nfirst\n',
  'Inbox/Later.md': '# Later\n\nfirst\n',
  ...Object.fromEntries(PEOPLE.map((name) => [`People/${name}.md`, `# ${name}\n\nfirst\n`])),
};

const ROUTES = {
  inbox: { path: 'Inbox', write: 'free' },
  daily: { path: 'Daily', write: 'free' },
  digests: { path: 'Digests', write: 'append' },
  people: { path: 'People', write: 'propose' },
};

export interface Conversation extends Finished {
  readonly heard: Readonly<Record<string, string>>;
}

/** A real client that `signoff install` has connected to a vault. */
export class Connected {
  private constructor(
    readonly driver: Driver,
    readonly sandbox: Sandbox,
    private readonly model: ScriptedModel,
  ) {}

  static async setUp(driver: Driver): Promise<Connected> {
    const sandbox = new Sandbox(installClient(driver));
    const model = await ScriptedModel.start(driver.api);
    const other = { command: process.execPath, args: [resolve('test/clients/support/other-server.mjs')] };
    for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'])
      sandbox.env[name] = model.url;
    Object.assign(sandbox.env, { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' });
    Object.assign(sandbox.env, driver.configure(sandbox, model.url, other));

    const files = { ...NOTES, 'AGENTS.md': `# Rules\n\n${RULE}\n`, 'routes.json': { routes: ROUTES } };
    for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
    sandbox.write('Signoff/handoffs/About.md', 'Agents leave their handoffs here.\n');
    await sandbox.signoff('init');
    await sandbox.signoff('install', driver.name);
    await driver.trust?.(sandbox);
    return new Connected(driver, sandbox, model);
  }

  /** The client's command line for one prompt. */
  get command(): string[] {
    return [this.driver.name, ...this.driver.promptArguments, 'Tidy my notes.'];
  }

  /** Fails unless the client ends well, having gone through the whole script. */
  async converse(
    script: Readonly<Record<string, Step>>,
    {
      command = this.command,
      ...options
    }: { command?: string[]; cwd?: string; env?: NodeJS.ProcessEnv } = {},
  ): Promise<Conversation> {
    const [program = '', ...args] = command;
    this.model.play(script);
    const finished = await this.sandbox.run(program, args, options);
    const { heard } = this.model;
    expect(finished.code, finished.output).toBe(0);
    expect(Object.keys(heard), finished.output).toEqual(expect.arrayContaining(Object.keys(script)));
    return { ...finished, heard };
  }

  close(): void {
    this.model.close();
    this.sandbox.remove();
  }
}

/** Sets the client up once for the tests of a `describe`. */
export function connectedFor(driver: Driver): () => Connected {
  let connected: Connected;
  beforeAll(async () => {
    connected = await Connected.setUp(driver);
    return () => connected.close();
  });
  return () => connected;
}
