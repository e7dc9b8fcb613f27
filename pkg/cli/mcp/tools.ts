import type { Tool } from './tool';
import { listTool, readTool, searchTool } from './tools/find';
import { handoffTool } from './tools/handoff';
import { jobTool } from './tools/job';
import { memoryTool } from './tools/memory';
import { contextTool, healthTool, statusTool } from './tools/overview';
import { recordsTool } from './tools/records';
import { relayTool } from './tools/relay';
import { runTool } from './tools/run';
import { logTool, writeTool } from './tools/write';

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
