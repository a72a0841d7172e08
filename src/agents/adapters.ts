import type { AgentName } from '../core/call';
import type { Adapter } from './adapter';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';

export const adapters: Readonly<Record<AgentName, Adapter>> = { claude, copilot, codex, gemini, cursor };
