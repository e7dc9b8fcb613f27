import type { Tool } from '../tool';
import { listTool, readTool, searchTool } from './find';
import { handoffTool } from './handoff';
import { jobTool } from './job';
import { memoryTool } from './memory';
import { contextTool, healthTool, statusTool } from './overview';
import { recordsTool } from './records';
import { relayTool } from './relay';
import { runTool } from './run';
import { logTool, writeTool } from './write';

export const TOOLS: readonly Tool[] = [
  contextTool,
  statusTool,
  searchTool,
  readTool,
  listTool,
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
