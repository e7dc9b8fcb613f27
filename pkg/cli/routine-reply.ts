import type { WriteResult } from '../../src/core/review/proposals/propose';
import { EXIT, type Reply } from './output';

/** For a command that may have taken several writes. `said` takes the place of its message. */
export function routineReply(
  json: WriteResult & { ids?: readonly string[]; remark?: string },
  ...said: string[]
): Reply {
  const { outcome, id, link, message, remark, ids = id ? [id] : [] } = json;
  const isProposed = outcome === 'proposed';
  const undo = [...ids].reverse().map((each) => `signoff undo ${each}`);
  const lines = () => [
    ...(said.length > 0 ? said : [message]),
    ...(remark ? [remark] : []),
    ...(isProposed || undo.length === 0 ? [] : [`Undo: ${undo.join('; ')}`]),
    isProposed ? `Send the person this link: ${link}` : link,
  ];
  return { json, lines, exitCode: isProposed ? EXIT.proposed : EXIT.done };
}
