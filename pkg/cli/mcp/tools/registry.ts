import type { HostOperations, Tool } from '../tool';
import { listTool, readTool, searchTool } from './find';
import { handoffTool } from './handoff';
import { jobTool } from './job';
import { memoryTool } from './memory';
import { contextTool, healthTool, statusTool } from './overview';
import { recordsTool } from './records';
import { relayTool } from './relay';
import { runTool } from './run';
import { logTool, writeTool } from './write';

/** In the order in which the model is given them. */
export const toolsFor = (host: HostOperations): readonly Tool[] => [
  contextTool,
  statusTool,
  searchTool(host),
  readTool(host),
  listTool(host),
  healthTool,
  recordsTool,
  writeTool,
  logTool,
  jobTool,
  handoffTool,
  runTool,
  memoryTool,
  relayTool,
];
