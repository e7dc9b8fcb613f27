import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ModelApi, Turn } from './model-apis';

/** The turns of one step, in their order. A function is run when its turn comes, and can act meanwhile. */
export type Step = readonly Turn[] | (() => Promise<readonly Turn[]>);

export const LAST_MESSAGE = 'Tidied the notes about people.';

/** A model on 127.0.0.1 that makes the calls of a script, one in each answer. */
export class ScriptedModel {
  /** By step, what the client sent after its last call. `opening` is the first request, and `later` what followed the end. */
  heard: Record<string, string> = {};
  private steps: [string, Step][] = [];
  private calls: Turn[] = [];
  private current = 'opening';
  private earlier: string[] = [];
  private answers = 0;
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch((error: unknown) => response.writeHead(400).end(String(error)));
  });

  private constructor(private readonly api: ModelApi) {
    // It is also the clients' proxy, so that nothing reaches another host.
    this.server.on('connect', (_, socket) =>
      socket.on('error', () => undefined).end('HTTP/1.1 403 \r\n\r\n'),
    );
  }

  static async start(api: ModelApi): Promise<ScriptedModel> {
    const model = new ScriptedModel(api);
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Begins a conversation. */
  play(script: Readonly<Record<string, Step>>): void {
    [this.steps, this.calls, this.current] = [Object.entries(script), [], 'opening'];
    [this.heard, this.earlier] = [{}, []];
  }

  close(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    if (!this.api.path.test(request.url ?? '')) return void response.writeHead(404).end();
    // A request that offers no tools is on the side, such as for the conversation's title.
    const isInConversation = /"tools":\[\{/.test(body);
    const turn = isInConversation ? await this.next(textsIn(JSON.parse(body))) : 'A title';
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of this.api.stream(turn, String(++this.answers))) {
      if (typeof event === 'object' && 'type' in event) response.write(`event: ${String(event.type)}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  }

  /** Each request repeats the conversation, so what is new in it is the answer to the last call. */
  private async next(texts: string[]): Promise<Turn> {
    const isRepeated = (each: string) => {
      const at = this.earlier.indexOf(each);
      return at >= 0 && this.earlier.splice(at, 1).length > 0;
    };
    this.heard[this.current] = texts.filter((each) => !isRepeated(each)).join('\n');
    this.earlier = texts;
    if (this.calls.length === 0) {
      const [name, step] = this.steps.shift() ?? ['later', []];
      this.current = name;
      this.calls = [...(typeof step === 'function' ? await step() : step)];
    }
    return this.calls.shift() ?? LAST_MESSAGE;
  }
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
