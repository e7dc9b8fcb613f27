/* The four model APIs that the clients speak, as far as a model that only calls tools and says one sentence needs them. */

export interface ToolCall {
  readonly name: string;
  /** Text, for a tool that takes no JSON. */
  readonly input: object | string;
}

/** A call, or the text that ends the turn. */
export type Turn = ToolCall | string;

export interface ModelApi {
  readonly path: RegExp;
  /** The events of a streamed answer. `id` is new for each. */
  stream(turn: Turn, id: string): (object | string)[];
}

export const anthropicMessages: ModelApi = {
  path: /\/messages(?:\?|$)/,
  stream(turn, id) {
    const isText = typeof turn === 'string';
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: 'scripted',
          content: [],
          usage,
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: isText
          ? { type: 'text', text: '' }
          : { type: 'tool_use', id: `toolu_${id}`, name: turn.name, input: {} },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: isText
          ? { type: 'text_delta', text: turn }
          : { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};

export const openAiResponses: ModelApi = {
  path: /\/responses$/,
  stream(turn, id) {
    const item =
      typeof turn === 'string'
        ? {
            type: 'message',
            id: `msg_${id}`,
            role: 'assistant',
            content: [{ type: 'output_text', text: turn }],
          }
        : { type: 'custom_tool_call', call_id: `call_${id}`, ...turn };
    const response = { id: `resp_${id}` };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ];
  },
};

export const openAiChat: ModelApi = {
  path: /\/chat\/completions$/,
  stream(turn, id) {
    const chunk = (delta: object, reason: string | null) => ({
      id,
      object: 'chat.completion.chunk',
      choices: [{ index: 0, delta, finish_reason: reason }],
    });
    if (typeof turn === 'string') return [chunk({ content: turn }, null), chunk({}, 'stop'), '[DONE]'];
    const call = { name: turn.name, arguments: JSON.stringify(turn.input) };
    const calls = [{ index: 0, id: `call_${id}`, type: 'function', function: call }];
    return [chunk({ tool_calls: calls }, null), chunk({}, 'tool_calls'), '[DONE]'];
  },
};

export const geminiContent: ModelApi = {
  path: /:streamGenerateContent/,
  stream(turn) {
    const part =
      typeof turn === 'string' ? { text: turn } : { functionCall: { name: turn.name, args: turn.input } };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};
